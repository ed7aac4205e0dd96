// needs: views/curves
// Reliability curves of models that differ only in scale_pos_weight, with and without the repair.
// Each of `models` is {weight, auc, rows, observed, raw, undone}, with one entry per group in each list.
{
  const { html, t, num, percent, field } = Leafsum;
  const HEIGHT = 220;

  const mean = ({ rows }, means) => means.reduce((sum, each, group) => sum + each * rows[group], 0) / rows.reduce((sum, count) => sum + count);
  const modelOf = ({ models }, { weight }) => models.find((model) => model.weight === weight);
  const predictedBy = (model, { undo }) => (undo ? model.undone : model.raw);
  const weighted = (p, weight) => (weight * p) / (weight * p + 1 - p);

  const picture = (given, state, width) => {
    const model = modelOf(given, state);
    const bent = state.weight !== 1;
    const entries = [
      [html`<circle class="point positive" r="4"/>`, t("reliability.group")],
      [html`<path class="guide" d="M-7 0h16"/>`, t("reliability.calibrated")],
      [html`<path class="ahead positive" d="M-7 0h16"/>`, t("reliability.theory")],
    ];
    const key = Leafsum.legend(entries, { y: 14, width });
    const top = key.height + 38;
    const groups = predictedBy(model, state).map((p, group) => [p, model.observed[group]]);
    const beneath = ({ x, y, points }) => {
      const theory = Array.from({ length: 101 }, (_, step) => (y.high * step) / 100).map((p) => [weighted(p, state.weight), p]);
      const trails = groups.map(([p, rate], group) => html`<path class="leader" d="M${x.at(model.raw[group])} ${y.at(rate)}H${x.at(p)}"/>`);
      return html`<polyline class="ahead" points="${bent && points(theory)}"/>${state.undo && trails}`;
    };
    const { markup } = Leafsum.calibration({
      groups,
      beneath,
      width,
      top,
      bottom: top + HEIGHT,
      x: { low: 0, high: 1 },
      y: [0, 0.5, ...given.models.flatMap(({ observed }) => observed)],
      xTitle: t("reliability.predicted"),
      yTitle: t("reliability.observed"),
    });
    return Leafsum.chart({ width, height: top + HEIGHT + 44 }, html`${key.markup}${markup}`);
  };

  Leafsum.figure("reliability", {
    fields: ({ models, start }) => ({ weight: field.choice(start, models.map(({ weight }) => weight)), undo: field.flag() }),

    draw(given, state, width) {
      const model = modelOf(given, state);
      return html`${picture(given, state, width)}
        <div class="readout" role="status">
          <div><small>${t("reliability.mean")}</small><b>${percent(mean(model, predictedBy(model, state)), 1)}</b>
            <span>${t("reliability.actual", { rate: percent(mean(model, model.observed), 1) })}</span></div>
          <div><small>${t("reliability.ranking")}</small><b>${num(model.auc, 3)}</b></div></div>
        ${Leafsum.choices({ key: "weight", label: t("reliability.weight"), value: state.weight, options: given.models.map(({ weight }) => [weight, weight]) })}
        <div class="controls">${Leafsum.toggle({ key: "undo", label: t("reliability.undo"), on: state.undo })}</div>`;
    },

    table(given, state) {
      const model = modelOf(given, state);
      const shift = state.undo ? -Math.log(state.weight) : 0;
      return [
        ["scale_pos_weight", t("reliability.shift"), t("reliability.predicted"), t("reliability.observed")],
        ...predictedBy(model, state).map((p, group) => [state.weight, shift, p, model.observed[group]]),
      ];
    },

    about: (given, { weight, undo }) => t(undo ? "reliability.about_undone" : "reliability.about", { weight }),
  });
}
