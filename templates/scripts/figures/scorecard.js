// One applicant's contributions as points, on a scale that the reader sets.
// Each row has its `values`, and its `contributions` to the log-odds of default, the bias last.
{
  const { html, t, num, signed, percent, field, dial, textWidth, Scale } = Leafsum;
  const [TOP, LINE] = [48, 25];
  const HELD = [300, 700]; // always on the axis, so that a new scale moves the bars and not the ticks
  const RISKS = [0.5, 0.05, 0.01, 0.2, 0.9]; // the first get the room

  const pointsAt = (margin, { base, odds, pdo }) => base - (pdo / Math.LN2) * (margin + Math.log(odds));

  // The start, each feature from the greatest gain to the greatest loss, and the total.
  const linesOf = ({ names, values, contributions }, state) => {
    const own = contributions[state.row];
    let margin = own.at(-1);
    const whole = (name) => ({ name, margin, points: pointsAt(margin, state), to: pointsAt(margin, state) });
    const start = whole(t("scorecard.start"));
    const steps = names.map((_, feature) => feature).sort((a, b) => own[a] - own[b]).map((feature) => {
      const from = pointsAt(margin, state);
      margin += own[feature];
      const to = pointsAt(margin, state);
      return { name: names[feature], value: values[state.row][feature], margin: own[feature], points: to - from, from, to };
    });
    return [start, ...steps, whole(t("scorecard.total"))];
  };

  const riskOf = (lines) => percent(1 / (1 + Math.exp(-lines.at(-1).margin)), 1);
  const labelOf = ({ name, value }) => (value === undefined ? name : `${name} = ${value === null ? t("scorecard.blank") : Leafsum.exact(value)}`);

  const riskTicks = (x, state) => {
    const ticks = [];
    for (const risk of RISKS) {
      const at = x.at(pointsAt(Math.log(risk / (1 - risk)), state));
      if (at >= x.start && at <= x.end && ticks.every((other) => Math.abs(other.at - at) > 32)) ticks.push({ at, text: percent(risk) });
    }
    return ticks;
  };

  const picture = (lines, state, width) => {
    const bottom = TOP + LINE * lines.length;
    const left = Leafsum.widest(lines.map(labelOf)) + 8;
    const x = Scale.around([...HELD, ...lines.map(({ to }) => to)], left, width - textWidth("−000.0") - 8, 8);
    const drawn = lines.map((line, index) => {
      const { from, to, points } = line;
      const step = from !== undefined;
      const mark = step
        ? html`<rect class="point" x="${Math.min(x.at(from), x.at(to))}" y="-7" width="${num(Math.max(1, Math.abs(x.at(to) - x.at(from))), 1)}" height="14"/>`
        : html`<circle class="knob" r="5" cx="${x.at(to)}"/>`;
      // Orange raises the margin, as in every other figure, and so takes points away.
      return html`<g transform="translate(0 ${TOP + LINE * (index + 0.5)})">
        ${index < lines.length - 1 && html`<path class="cursor" d="M${x.at(to)} 0v${LINE}"/>`}<text y="4">${labelOf(line)}</text>
        <g class="${step && (points < 0 ? "positive" : "negative")}">${mark}
          <text class="result" x="${width}" y="4" text-anchor="end">${(step ? signed : num)(points, 1)}</text></g></g>`;
    });
    const risks = riskTicks(x, state).map(({ at, text }) => html`<g transform="translate(${at})"><path d="M0 ${TOP - 4}V${bottom}"/><text y="${TOP - 10}">${text}</text></g>`);
    return Leafsum.chart({ width, height: bottom + 44 }, html`<text x="${x.end}" y="16" text-anchor="end">${t("scorecard.risk")}</text>
      <g class="plot-x">${risks}<path d="M${x.start} ${bottom}H${x.end}"/></g>${drawn}${Leafsum.xAxis(x.fittingTicks(), bottom)}
      <text x="${x.end}" y="${bottom + 37}" text-anchor="end">${t("scorecard.points")}</text>`);
  };

  Leafsum.figure("scorecard", {
    fields: ({ own, values }) => ({
      row: field.integer(own.row, 0, values.length - 1),
      base: field.number(own.base, 0, 2000),
      odds: field.number(own.odds, 0.01, 10000),
      pdo: field.number(own.pdo, 1, 200),
    }),

    draw(given, state, width) {
      const lines = linesOf(given, state);
      return html`${picture(lines, state, width)}
        <div class="readout" role="status">
          <div><small>${t("scorecard.total")}</small><b>${num(lines.at(-1).points, 1)}</b></div>
          <div><small>${t("scorecard.risk")}</small><b>${riskOf(lines)}</b></div></div>
        <div class="controls">
          ${dial({ key: "base", label: t("scorecard.base"), value: state.base, low: 400, high: 800, step: 10 })}
          ${dial({ key: "odds", label: t("scorecard.odds"), value: state.odds, low: 1, high: 100 })}
          ${dial({ key: "pdo", label: "PDO", value: state.pdo, low: 10, high: 100, step: 5, colour: "purple" })}
        </div>
        <div class="controls toolbar">${Leafsum.stepper({ key: "row", value: state.row, numbers: given.values.map((_, row) => row) })}
          ${Leafsum.button(t("scorecard.reset"), { base: null, odds: null, pdo: null })}</div>`;
    },

    table: (given, state) => [
      ["item", "value", "margin", "points"].map((key) => t(`scorecard.${key}`)),
      ...linesOf(given, state).map(({ name, value, margin, points }) => [name, value ?? null, margin, points]),
    ],

    about: (given, state) => t("scorecard.about", { ...state, risk: riskOf(linesOf(given, state)) }),
  });
}
