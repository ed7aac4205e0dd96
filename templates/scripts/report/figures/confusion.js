// Each class against the class predicted. Its data is {classes, actual, predicted, counts, exact}, for
// the cells that hold rows. Of many classes, those that do not fit are pooled, and the state `from` turns
// to them. Counts that are not `exact` are rounded down to tens, and would give wrong rates.
{
  const { html, t, num, percent, field } = Leafsum;
  const say = (key, values) => t(`report_decisions.${key}`, values);
  const MISTAKES = 5;
  const WHOLE = 8; // so many classes are never pooled
  const share = (part, whole) => (whole ? percent(part / whole, 1) : "–");

  const matrix = ({ classes, cells, totals, order, exact }, from, most, width) => {
    const whole = classes.length <= most;
    const shown = whole ? [...classes.keys()] : order.slice(from, from + most - 1);
    const names = [...shown.map((code) => classes[code]), ...(whole ? [] : [say("other_classes")])];
    const place = (code) => (shown.includes(code) ? shown.indexOf(code) : shown.length);
    const counts = names.map(() => names.map(() => 0));
    for (const [actual, predicted, count] of cells) counts[place(actual)][place(predicted)] += count;
    const rate = (at, side) => (at < shown.length ? share(counts[at][at], totals[side][shown[at]]) : "");
    const cell = (count, line, at) => {
      const pooled = line === shown.length;
      const tint = pooled ? 0 : Math.sqrt(count / (totals[0][shown[line]] || 1));
      return html`<td class="${line === at ? "right" : "wrong"}" style="--tint:${percent(tint)}">${!count ? "·" : exact ? num(count) : Leafsum.report.crowd(count)}</td>`;
    };
    // Columns go by number where their names do not fit.
    const named = (Leafsum.widest(names) + 16) * (names.length + 2) <= width;
    const number = (at) => (at < shown.length ? shown[at] : "…");
    return html`<div class="sideways" tabindex="0"><table class="counts confusion" style="--share:${percent(0.7 / names.length, 1)}"><thead><tr><th rowspan="2">${say("target")}</th><th class="span" colspan="${names.length}">${say("predicted_class")}</th>${exact && html`<th rowspan="2">${say("recall")}</th>`}</tr>
      <tr>${names.map((name, at) => html`<th title="${name}">${named ? name : number(at)}</th>`)}</tr></thead>
      <tbody>${names.map((name, line) => html`<tr><th scope="row">${!named && html`<span class="hint">${number(line)}</span> `}${name}</th>${counts[line].map((count, at) => cell(count, line, at))}${exact && html`<td>${rate(line, 0)}</td>`}</tr>`)}</tbody>
      ${exact && html`<tfoot><tr><th scope="row">${say("precision")}</th>${names.map((_, at) => html`<td>${rate(at, 1)}</td>`)}<td></td></tr></tfoot>`}</table></div>`;
  };

  Leafsum.figure("confusion", {
    kind: "decisions",
    widest: 1100,

    prepare({ classes, actual, predicted, counts, exact }) {
      const cells = Array.from(counts, (count, at) => [actual[at], predicted[at], count]);
      const totals = [0, 1].map(() => classes.map(() => 0));
      for (const cell of cells) for (const side of [0, 1]) totals[side][cell[side]] += cell[2];
      const mistakes = cells.filter(([own, taken]) => own !== taken).sort((a, b) => b[2] - a[2]).slice(0, MISTAKES);
      return { classes, exact, cells, totals, mistakes, order: [...classes.keys()].sort((a, b) => totals[0][b] - totals[0][a]) };
    },

    fields: ({ classes }) => ({ from: field.integer(0, 0, classes.length - 1) }),

    draw(given, { from }, width) {
      const { classes, totals, mistakes, order } = given;
      const most = Math.max(classes.length > WHOLE ? 3 : WHOLE, Math.floor((width - 150) / (Leafsum.widest(["100.0%", num(Math.max(...totals[0]))]) + 8)));
      const menu = classes.length > most && html`<div class="controls toolbar">${Leafsum.menu({ key: "from", label: say("classes_from"), value: from, options: order.map((code, at) => [at, classes[code]]) })}</div>`;
      const said = mistakes.map(([own, taken, count]) => html`<li>${say(given.exact ? "mistake" : "mistake_private", { actual: classes[own], predicted: classes[taken], count: num(count), share: share(count, totals[0][own]) })}</li>`);
      return html`${menu}${matrix(given, from, most, width)}${said.length > 0 && html`<div class="heading">${say("mistakes")}</div><ol>${said}</ol>`}`;
    },

    table: ({ classes, cells, exact }) => [[say("target"), say("predicted_class"), exact ? say("rows") : t("dependence.rows")], ...cells.map(([own, taken, count]) => [classes[own], classes[taken], count])],
  });
}
