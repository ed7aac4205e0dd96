// needs: views/rows
// What a report's parts are written with. scripts/leafsum/report/parts/__init__.py lists a part's files.
//   const { report } = Leafsum
//   report.part("NAME", (data) => markup)   drawn once, when it is first shown or printed. Its
//       heading is there already, so use <h3>. `data` is what parts/NAME.py gave.
//   report.panel(() => markup, side)   more "below" the open row, the default, or "above" it
//   report.slot("NAME", () => markup)   fills a `pictures.slot` of a finding
//   report.data.NAME                 any part's data
//   report.given                     {model, rows, outputs}, as the explorer and tree browser take
//       them; and phrases, classes, used (features, the most important first), targets, private,
//       explainedRows, files, features (how many: a very wide `model` has only those in use).
//       `rows` is as held.js says; without row-level data its count is 0.
//   report.say(key, values)          a label as markup; it may mark `code` and **bold**
//   report.names(texts)              a short list of names, as markup
//   report.lead(markup)              the short answer that opens a part
//   report.figure({id, name, data, caption, follows})   the live figure `name`, as #fig-ID. With
//       `follows`, its `given.open` is Leafsum.explored(…) of the open row, once a run of edits rests.
//   report.resting(element, update)   {now, soon}: `soon` waits for a pause, and marks it data-stale
//   report.table({id, caption, header, lines, words})   the first `words` columns are not numbers
//   report.pane(width, height, content)   a chart that keeps its width beside others in an .abreast
//   report.predictionTitle(output, width)   for an axis of predictions, in a chart so wide
//   report.rowLink(number)           the address that opens a row, or says why it cannot
//   report.rowsLink(state)           the address of a set of rows: {only: [numbers]}, {low, high}
//       on the prediction, or {column: "x3", test: "below", value}. See figures/row_table.js.
//   report.crowd(count)              a count that --no-rows has rounded down to tens
// Any <a href="#id"> or Leafsum.href("#NAME", "fig-ID", state) leads there, and Back returns.
{
  const { html, t, num } = Leafsum;
  const LISTED = 12;
  const FOLDED = 15; // lines of a table
  const REST = 120; // ms
  const waiting = new Map();
  const report = (Leafsum.report = { parts: {}, panels: { above: [], below: [] }, slots: {} });

  report.part = (name, draw) => (report.parts[name] = draw);
  report.panel = (draw, side = "below") => report.panels[side].push(draw);
  report.slot = (name, draw) => (report.slots[name] = draw);

  report.say = (key, values = {}) => {
    const slots = Object.fromEntries(Object.keys(values).map((name) => [name, `{${name}}`]));
    const marked = String(html`${t(key, slots)}`).replace(/`(--[\w-]+)`/g, '<code class="option">$1</code>').replace(/`(.+?)`/g, "<code>$1</code>").replace(/\*\*(.+?)\*\*/g, "<b>$1</b>");
    const pieces = marked.split(/\{(\w+)\}/);
    return html(pieces.filter((_, at) => at % 2 === 0), ...pieces.filter((_, at) => at % 2).map((name) => values[name]));
  };

  report.names = (names, count = names.length) => {
    const listed = names.slice(0, LISTED).map((name) => html`<code>${name}</code>`);
    const joined = html`${listed.map((each, at) => [at > 0 && t("report.comma"), each])}`;
    return count > listed.length ? report.say("report.and_more", { names: joined, more: num(count - listed.length), count: num(count) }) : joined;
  };

  report.lead = (markup) => html`<p class="short-answer">${markup}</p>`;

  report.crowd = (count) => (report.given.private ? t(count ? "report.at_least" : "report.under_ten", { count: num(count) }) : num(count));

  report.figure = ({ id, caption, ...live }) => {
    waiting.set(`fig-${id}`, live);
    return html`<figure class="figure" id="fig-${id}"><div class="drawing"></div>${caption && html`<figcaption>${caption}</figcaption>`}</figure>`;
  };

  report.table = ({ id, caption, header, lines, words = 1 }) => {
    const side = (at) => at >= words && html` class="right"`;
    const line = (cells) => html`<tr>${cells.map((cell, at) => html`<td${side(at)}>${cell}</td>`)}</tr>`;
    const folds = lines.length > FOLDED + 3;
    return html`<figure class="table${folds && " folded"}" id="table-${id}"><figcaption>${caption}</figcaption>
      <div class="scroll" tabindex="0"><table><thead><tr>${header.map((name, at) => html`<th scope="col"${side(at)}>${name}</th>`)}</tr></thead><tbody>${lines.map(line)}</tbody></table></div>
      ${folds && html`<button type="button" class="unfold">${t("report.show_all", { shown: FOLDED, count: num(lines.length) })}</button>`}</figure>`;
  };

  report.pane = (width, height, content) => html`<div style="width:${width}px">${Leafsum.chart({ width, height, kind: "toy-chart decisions" }, content)}</div>`;

  report.predictionTitle = (output, width) => {
    const { model, classes, outputs } = report.given;
    const key = classes.length && model.link !== "identity" ? "probability_of" : outputs.length > 1 ? "prediction_of" : "prediction";
    return t(`report.${key}`, { name: Leafsum.shorten(outputs[output], outputs, width / 2) });
  };

  report.rowLink = (row) => Leafsum.href("#open", "fig-explorer", { row });
  report.rowsLink = (state) => Leafsum.href("#rows", "fig-rows", { page: 0, ...state });

  // So that a figure further down the page takes nothing from a slider.
  report.resting = (element, update) => {
    let timer;
    const now = () => {
      clearTimeout(timer);
      element.removeAttribute("data-stale");
      update();
    };
    const soon = () => {
      clearTimeout(timer);
      element.toggleAttribute("data-stale", true);
      timer = setTimeout(now, REST);
    };
    addEventListener("beforeprint", now);
    return { now, soon };
  };

  const mount = (figure, { name, data = {}, follows }) => {
    const explorer = document.querySelector("leafsum-explorer");
    const element = Leafsum.create(name, follows ? { ...data, open: Leafsum.explored(explorer) } : data);
    if (follows) {
      const { now, soon } = report.resting(element, () => element.amend({ open: Leafsum.explored(explorer) }));
      explorer.addEventListener("leafsum-change", ({ detail }) => (detail.cause === "set" && explorer.state.row === element.given.open.number ? soon() : now()));
    }
    figure.firstElementChild.append(element);
  };

  report.fill = (parent, markup) => {
    parent.insertAdjacentHTML("beforeend", String(html`${markup}`));
    for (const figure of parent.querySelectorAll("figure:not(:has(.figure-tools))")) {
      if (waiting.has(figure.id)) mount(figure, waiting.get(figure.id));
      waiting.delete(figure.id);
      if (figure.querySelector("figcaption")) Leafsum.addTools(figure);
    }
  };
}
