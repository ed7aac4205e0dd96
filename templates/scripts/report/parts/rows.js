// needs: figures/explorer report/figures/row_table report/figures/compare
// The list of rows, beside the open one.
{
  const { html, t, num, report } = Leafsum;
  const { say, figure } = report;
  const address = Leafsum.address("fig-explorer");

  // Why the row that a reader asked for, by id or number, may not be here.
  report.absence = (key) => {
    const { rows, explainedRows } = report.given;
    const { tableRows } = report.data.rows;
    const why = !rows.count ? "no_rows" : rows.whole ? "not_in_table" : rows.count < explainedRows ? "over_budget" : "not_sampled";
    // Only what every shell takes as plain text goes into a command.
    const option = /^#?[\p{L}\p{N}_.@:/ -]+$/u.test(key) ? `--include="${key}"` : "--include";
    return say(`report_rows.${why}`, { key, option, held: num(rows.count), total: num(tableRows) });
  };

  // The explorer would show its first row in place of one that it lacks, so this reads the address first.
  const guard = () => {
    const asked = address.get("row");
    if (asked !== null && report.given.rows.indexOf(Leafsum.parse(asked)) < 0) address.set({ row: null, absent: asked });
    const [absent, pane] = [address.get("absent"), document.getElementById("open")];
    if (!pane) return;
    pane.classList.toggle("lacking", absent !== null);
    pane.querySelector(".absence").innerHTML = absent === null ? "" : report.absence(report.given.rows.ids ? `#${absent}` : absent);
  };

  const truth = (number) => {
    const at = report.given.rows.indexOf(number);
    const said = ({ title, text, values }) => t("report_rows.truth", { name: title, value: text(values[at]) });
    return at < 0 ? "" : report.columns().filter((each) => each.truth && each.shown).map(said).join(" · ");
  };

  // For a box in which a row is typed: by its id if it has one, else by its number.
  report.typedRow = () => {
    const { rows } = report.given;
    return {
      read: (text) => (text.trim() ? rows.numbers[rows.find(text).only] : undefined),
      write: (number) => rows.name(rows.indexOf(number)),
      accepts: Leafsum.sentences(t(rows.whole ? "report_rows.no_such_row" : "report_rows.not_held"), report.data.rows.repeated.length > 0 && t("report_rows.type_number")),
    };
  };

  // Without row-level data there is no row until the reader types a value.
  report.openRow = () => {
    const open = Leafsum.explored(document.querySelector("leafsum-explorer"));
    return report.given.rows.count || open.edited ? open : null;
  };

  const markBlank = () => document.getElementById("open").classList.toggle("blank", !report.openRow());

  // Paper has no controls to say which row this is, or that it was edited.
  const nameOnPaper = () => {
    const explorer = document.querySelector("leafsum-explorer");
    const { number, edited } = Leafsum.explored(explorer);
    document.querySelector("#open .on-paper").textContent = Leafsum.sentences(explorer.about, !edited && truth(number));
  };

  const markOpenRow = () => {
    markBlank();
    const list = document.querySelector("leafsum-row-table");
    const current = address.get("absent") === null ? document.querySelector("leafsum-explorer").state.row : null;
    if (list?.given && list.given.current !== current) list.amend({ current });
  };

  report.part("rows", ({ loss, tableRows }) => {
    const { model, rows, outputs, features } = report.given;
    const counts = { held: num(rows.count), total: num(tableRows) };
    guard();
    addEventListener("leafsum-address", guard);
    queueMicrotask(() => {
      guard();
      markOpenRow();
      addEventListener("leafsum-address", markOpenRow);
      document.querySelector("leafsum-explorer").addEventListener("leafsum-change", markOpenRow);
      addEventListener("beforeprint", nameOnPaper);
      document.querySelector("#open .print").addEventListener("click", () => print());
    });
    const caption = [say("report_rows.list_help"), loss && say("report_rows.worst_first"), !rows.whole && say("report_rows.some_held", counts)];
    const list = rows.count > 0 && figure({ id: "rows", name: "row_table", caption: caption.filter(Boolean).map((each) => [each, t("phrases.space")]) });
    const explorer = { model, rows, outputs, features, running: true, note: truth, byId: rows.ids && report.typedRow(), treesPage: "#fig-trees" };
    // What appears with the first typed value stands below the boxes, so that they hold still.
    const above = report.panels.above.map((draw) => draw());
    return html`${!list && report.lead(say("report_rows.private"))}<div class="desk${model.outputs > 1 && " classes"}">${list && html`<div id="find">${list}</div>`}
      <div id="open"><p class="doubt absence" role="status"></p>
        <div class="titled"><h3>${t("report_rows.open")}</h3><button type="button" class="print">${t("report_rows.print")}</button></div><p class="on-paper"></p>
        ${list ? above : html`<p class="so-far"><span>${say("report_rows.all_blank")}</span><span>${say("report_rows.rest_blank")}</span></p>`}
        ${figure({ id: "explorer", name: "explorer", data: explorer, caption: say("report_rows.explorer_help") })}
        ${!list && above}${report.panels.below.map((draw) => draw())}
        ${list && html`<section id="compare"><h3>${t("report_rows.compare")}</h3>${figure({ id: "compare", name: "compare", follows: true, caption: say("report_rows.compare_help") })}</section>`}
      </div></div>`;
  });
}
