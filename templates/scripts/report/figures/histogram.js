// How the predictions are spread. `histograms` has [edges, counts] for each column of the prediction.
{
  const { html, t, field, report } = Leafsum;
  const CLASSES = 8;

  const classBars = (counts) => {
    const names = report.given.classes.length ? report.given.classes : ["0", "1"];
    const order = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
    const line = (at) => html`<tr><th scope="row">${names[at]}</th><td class="bar"><i style="width:${(100 * counts[at]) / (counts[order[0]] || 1)}%"></i></td><td>${report.crowd(counts[at])}</td></tr>`;
    const more = order.length > CLASSES && html`<p class="hint">${t("phrases.more", { count: Leafsum.num(order.length - CLASSES) })}</p>`;
    return html`<table class="bars"><tbody>${order.slice(0, CLASSES).map(line)}</tbody></table>${more}`;
  };

  const bins = ([edges, counts], output, width) => {
    const xTitle = report.predictionTitle(output, width);
    const yTitle = t(report.given.private ? "report.rows_in_tens" : "report.rows");
    const { x, y, axes } = Leafsum.plot({ width, top: 30, bottom: 120, x: { low: edges[0], high: edges.at(-1) }, y: [0, Math.max(5, ...counts)], xTitle, yTitle });
    // A bin with few rows keeps a visible height, since the tails are what a reviewer looks for.
    const bar = (count, at) => count > 0 && html`<path class="bins" d="M${x.at(edges[at])} ${y.start}V${Math.min(y.at(count), y.start - 1.5)}H${x.at(edges[at + 1])}V${y.start}z"><title>${report.crowd(count)}</title></path>`;
    return Leafsum.chart({ width, height: 164, kind: "toy-chart histogram" }, html`${axes}${counts.map(bar)}`);
  };

  Leafsum.figure("histogram", {
    kind: "",
    fields: ({ histograms }) => ({ output: field.integer(0, 0, histograms.length - 1) }),

    draw({ histograms }, { output }, width) {
      const { model, outputs } = report.given;
      const options = outputs.map((name, at) => [at, name]);
      const menu = histograms.length > 1 && html`<div class="controls toolbar">${Leafsum.menu({ key: "output", label: t("report.output"), value: output, options })}</div>`;
      return html`${menu}${["argmax", "step"].includes(model.link) ? classBars(histograms[output][1]) : bins(histograms[output], output, width)}`;
    },

    table: ({ histograms }) => [
      ["output", "from", "below", report.given.private ? "rows_in_tens" : "rows"].map((key) => t(`report.${key}`)),
      ...histograms.flatMap(([edges, counts], output) => counts.map((count, at) => [output, edges[at], edges[at + 1], count])),
    ],
  });
}
