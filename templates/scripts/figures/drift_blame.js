// One feature is shifted in steps: the scores by baseline bin, and each mean contribution's move.
{
  const { html, t, num, signed, exact, field, Scale } = Leafsum;
  const [TOP, FLOOR, LIST, LINE] = [30, 130, 196, 23];

  const reach = ({ cases }) => (cases[0].length - 1) / 2;
  const casesOf = ({ names, cases }, { feature }) => cases[names.indexOf(feature)];
  const caseOf = (given, state) => casesOf(given, state)[reach(given) + state.step];
  const total = ({ moved }) => moved.reduce((sum, each) => sum + each, 0);
  const amount = (now) => (now.amount < 0 ? "" : "+") + exact(now.amount);

  // Both charts keep one scale while the slider moves.
  const bins = (given, state, width) => {
    const [now, was] = [state.step, 0].map((step) => caseOf(given, { ...state, step }).shares);
    const y = Scale.around([0, 20, ...casesOf(given, state).flatMap(({ shares }) => shares.map((share) => 100 * share))], FLOOR, TOP, 4);
    const [left, key] = [30, t("drift_blame.baseline")];
    const pitch = (width - left) / now.length;
    const across = (bin) => num(left + (bin + 0.5) * pitch, 1);
    const half = Math.round(0.42 * pitch);
    const legend = Leafsum.legend([[html`<path class="was" d="M-7 0h14"/>`, key]], { x: width - 22 - Leafsum.textWidth(key), y: TOP - 16, width });
    return html`<text y="${TOP - 16}">${t("drift_blame.share")}</text>${legend.markup}${Leafsum.yAxis(y.ticks(4), left, width - left)}
      ${now.map((share, bin) => html`<path class="now" stroke-width="${num(0.66 * pitch, 1)}" d="M${across(bin)} ${FLOOR}V${y.at(100 * share)}"/>
        <path class="was" d="M${across(bin)} ${y.at(100 * was[bin])}m${-half} 0h${2 * half}"/>`)}
      <text class="aside" x="${left}" y="${FLOOR + 18}">${t("drift_blame.low")}</text>
      <text class="aside" x="${width}" y="${FLOOR + 18}" text-anchor="end">${t("drift_blame.high")}</text>`;
  };

  const blame = (given, state, width) => {
    const now = caseOf(given, state);
    const lines = [...given.names.map((name, at) => [name, now.moved[at]]), [t("drift_blame.total"), total(now)]];
    const every = casesOf(given, state).flatMap((each) => [...each.moved, total(each)]);
    const x = new Scale(Math.min(-0.2, ...every), Math.max(0.2, ...every), Leafsum.widest(lines.map(([name]) => name)) + 12, width - 56);
    return html`<text y="${LIST - 14}">${t("drift_blame.moved")}</text>
      <path class="zero" d="M${x.at(0)} ${LIST - 4}v${LINE * lines.length + 4}M0 ${LIST + LINE * (lines.length - 1)}H${width}"/>
      ${lines.map(([name, value], at) => html`<g class="${value < 0 ? "negative" : "positive"}${name === state.feature && " shifted"}" transform="translate(0 ${LIST + LINE * at + 12})">
        <text y="4">${name}</text><path class="move" d="M${x.at(0)} 0H${x.at(value)}"/><text x="${width}" y="4" text-anchor="end">${signed(value, 3)}</text></g>`)}`;
  };

  const said = (given, state) => {
    const now = caseOf(given, state);
    return t("drift_blame.about", { name: state.feature, amount: amount(now), total: signed(total(now), 3), psi: num(now.score_psi, 3) });
  };

  Leafsum.figure("drift_blame", {
    fields: (given) => ({ feature: field.choice(given.start.feature, given.names), step: field.integer(given.start.step, -reach(given), reach(given)) }),

    draw(given, state, width) {
      const now = caseOf(given, state);
      const height = LIST + LINE * (given.names.length + 1) + 4;
      return html`${Leafsum.chart({ width, height, kind: "toy-chart drift-blame" }, html`${bins(given, state, width)}${blame(given, state, width)}`)}
        <div class="readout">
          <div><small>${state.feature} ${amount(now)}</small><b>${t("drift_blame.own_psi")} ${num(now.own_psi, 3)}</b></div>
          <div><small>${t("drift_blame.total")} ${signed(total(now), 3)}</small><b>${t("drift_blame.score_psi")} ${num(now.score_psi, 3)}</b></div></div>
        ${Leafsum.status(said(given, state))}
        <div class="controls toolbar">${Leafsum.menu({ key: "feature", label: t("drift_blame.shift"), value: state.feature, options: given.names.map((name) => [name, name]) })}
          ${Leafsum.slider({ key: "step", value: state.step, low: -reach(given), high: reach(given), label: t("drift_blame.amount") })}</div>`;
    },

    table(given, state) {
      const now = caseOf(given, state);
      const line = (what, which, value) => [state.feature, now.amount, t(`drift_blame.${what}`), which, value];
      return [
        ["shift", "amount", "measure", "of", "value"].map((key) => t(`drift_blame.${key}`)),
        ...given.names.map((name, at) => line("moved", name, now.moved[at])),
        ...now.shares.map((share, bin) => line("share", bin + 1, Number((100 * share).toFixed(4)))),
        line("own_psi", null, now.own_psi),
        line("score_psi", null, now.score_psi),
      ];
    },

    about: said,
  });
}
