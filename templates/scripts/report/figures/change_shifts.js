// needs: report/figures/change_scores
// Each feature's own PSI, mean and blanks, beside the bins of the chosen one.
{
  const { html, t, num, percent, field, report } = Leafsum;
  const say = (key, values) => t(`report_change.${key}`, values);
  const LINES = 15;
  const [TOP, LINE] = [46, 21];

  // With as few digits as tell them apart.
  const edgeTexts = (edges) => {
    for (let digits = 4; ; digits++) {
      const texts = edges.map((edge) => Leafsum.exact(Number(edge.toPrecision(digits))));
      if (digits === 9 || new Set(texts).size === texts.length) return texts;
    }
  };

  const binNames = ({ counts, edges, categories }) => {
    if (categories) return categories.map((name) => name ?? say("other_categories"));
    if (!edges?.length) return counts[0].slice(1).map((_, at) => say("bin", { number: at + 1 }));
    // A value with a bin of its own is followed by an edge just past it.
    const past = edges.findIndex((edge, at) => Math.fround(edge) === Math.fround(edges[at - 1]));
    const texts = edgeTexts(edges.filter((_, at) => at !== past));
    if (past > 0) texts.splice(past, 0, texts[past - 1]);
    const from = (low, at) => {
      if (at === past - 1) return `= ${low}`;
      if (at === texts.length - 1) return `${at === past ? ">" : "≥"} ${low}`;
      return `${at === past ? "(" : "["}${low}, ${texts[at + 1]})`;
    };
    return [`< ${texts[0]}`, ...texts.map(from)];
  };

  const binsOf = ({ rows }, shift) =>
    [...binNames(shift), t("phrases.missing")]
      .map((name, at) => ({ name, shares: shift.counts.map((counts, side) => counts[at] / rows[side]) }))
      .filter(({ shares }) => shares.some(Boolean));

  const pair = (shares) => shares.map((share) => percent(share, 1)).join(" → ");
  const blanksOf = ({ rows }, { counts }) => counts.map((each, side) => each.at(-1) / rows[side]);

  const chart = (given, { name, shift }, width) => {
    const bins = binsOf(given, shift);
    const names = bins.map((bin) => bin.name);
    const room = Math.min(Leafsum.widest(names), (shift.categories ? 0.33 : 0.45) * width);
    const x = new Leafsum.Scale(0, Math.max(0.01, ...bins.flatMap(({ shares }) => shares)), room + 8, width - Leafsum.widest(bins.map(({ shares }) => pair(shares))) - 10);
    const line = ({ name: bin, shares }, at) => html`<g class="bin" transform="translate(0 ${TOP + LINE * at + 10})"><title>${bin}</title><text x="${room}" y="4.5" text-anchor="end">${Leafsum.shorten(bin, names, room)}</text>
      <path class="now" d="M${x.start}-6H${x.at(shares[1])}v12H${x.start}z"/><path class="was" d="M${x.at(shares[0])}-9v18"/><text class="amount" x="${width}" y="4.5">${pair(shares)}</text></g>`;
    const title = say("bins_of", { name: Leafsum.shorten(name, given.shifted.map((each) => each.name), width - 150) });
    const content = html`<text class="heading" y="14">${title}</text>${report.sidesLegend({ y: 36, width }, "M0-7v14")}${bins.map(line)}`;
    return html`<div style="width:${width}px">${Leafsum.chart({ width, height: TOP + LINE * bins.length + 2, kind: "toy-chart change" }, content)}</div>`;
  };

  const list = (given, { feature, all }) => {
    const { shifted, marks } = given;
    const [means, blanks] = [shifted.some(({ shift }) => shift.means), shifted.some(({ shift }) => blanksOf(given, shift).some(Boolean))];
    const meansText = (shift) => shift.means?.map((mean) => (mean === null ? "–" : num(mean, report.decimals(shift.means)))).join(" → ") ?? "–";
    const line = ({ name, shift }) => {
      const size = shift.psi > marks[1] ? "large" : shift.psi >= marks[0] ? "slight" : null;
      const blank = blanksOf(given, shift);
      return html`<tr${name === feature && html` aria-current="true"`}><th scope="row"><button type="button" ${Leafsum.sets({ feature: name })}>${name}</button></th>
        <td>${size && html`<small class="${size}">${say(`is_${size}`)}</small> `}${num(shift.psi, 3)}</td>${means && html`<td>${meansText(shift)}</td>`}${blanks && html`<td>${blank.some(Boolean) ? pair(blank) : "–"}</td>`}</tr>`;
    };
    const header = [t("report.feature"), "PSI", means && say("mean_value"), blanks && say("blanks")].filter(Boolean);
    return html`<div class="sideways" tabindex="0"><table class="counts"><thead><tr>${header.map((text) => html`<th scope="col">${text}</th>`)}</tr></thead><tbody>${shifted.slice(0, all ? Infinity : LINES).map(line)}</tbody></table>
      ${shifted.length > LINES && html`<div class="controls">${Leafsum.toggle({ key: "all", label: say("show_all", { count: num(shifted.length) }), on: all })}</div>`}</div>`;
  };

  Leafsum.figure("change_shifts", {
    kind: "change",
    widest: 1200,
    prepare: (data) => ({ ...data, shifted: data.features.filter(({ shift }) => shift).sort((a, b) => b.shift.psi - a.shift.psi) }),
    fields: ({ shifted }) => ({ feature: field.choice(shifted[0].name, shifted.map(({ name }) => name)), all: field.flag() }),

    draw: (given, state, width) => html`<div class="abreast">${list(given, state)}${chart(given, given.shifted.find(({ name }) => name === state.feature), Math.min(width, 460))}</div>`,

    about: (_, { feature }) => say("bins_of", { name: feature }),

    table: (given) => [
      [t("report.feature"), "PSI", t("report.value"), say("baseline"), say("current")],
      ...given.shifted.flatMap(({ name, shift }) => binsOf(given, shift).map((bin) => [name, shift.psi, bin.name, ...bin.shares])),
    ],
  });
}
