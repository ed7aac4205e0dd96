// needs: report/figures/node_rows
{
  const { html, t, num, report } = Leafsum;
  const { say } = report;

  report.part("trees", ({ counts }) => {
    const { model, rows, outputs, explainedRows } = report.given;
    const points = ["sum", "records", model.outputs > 1 && "outputs", model.treeWeight.some((weight) => weight !== 1) && "weights", "missing", "counts"];
    const data = { model, rows, outputs, counts, choosable: rows.count > 0, countText: report.given.private ? report.crowd : undefined };
    return html`${report.lead(say("report_trees.lead"))}
      <div class="grove">${report.figure({ id: "trees", name: "tree_browser", data, caption: say("report_trees.caption", { count: num(explainedRows) }) })}
        ${data.choosable && report.figure({ id: "node", name: "node_rows", caption: say("report_trees.node_caption") })}</div>
      <h3 id="reading">${t("report_trees.reading")}</h3>
      <ul>${points.filter(Boolean).map((key) => html`<li>${say(`report_trees.${key}`)}</li>`)}</ul>`;
  });
}
