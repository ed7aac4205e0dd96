// Boosted stumps on one feature: the residuals that a tree meets, and the gain of each threshold.
{
  const { html, t, num, signed, exact, field, plot, dial, Scale } = Leafsum;
  const [TOP, MIDDLE, BARS, BOTTOM] = [30, 170, 216, 300];
  const sum = (values) => values.reduce((total, value) => total + value, 0);

  const split = ({ rows, lambda, eta }, residuals, cut) => {
    const sides = [true, false].map((left) => residuals.filter((_, row) => rows[row][0] < cut === left));
    const worth = (side) => sum(side) ** 2 / (side.length + lambda);
    return {
      cut,
      counts: sides.map((side) => side.length),
      leaves: sides.map((side) => (eta * sum(side)) / (side.length + lambda)),
      gain: worth(sides[0]) + worth(sides[1]) - worth(residuals),
    };
  };

  // What the chosen tree meets. `best` is the split that it makes, if the limits leave one.
  const search = (given, { tree, gamma, weight }) => {
    let residuals = given.rows.map(([, label]) => label - given.start);
    for (let round = 0; ; round++) {
      const splits = given.cuts.map((cut) => split(given, residuals, cut));
      for (const each of splits) each.barred = Math.min(...each.counts) < weight ? "weight" : each.gain < gamma && "gamma";
      const [best] = splits.filter(({ barred }) => !barred).sort((a, b) => b.gain - a.gain);
      if (round === tree) return { residuals, splits, best };
      const { cut, leaves } = best ?? split(given, residuals, Infinity);
      residuals = residuals.map((residual, row) => residual - leaves[given.rows[row][0] < cut ? 0 : 1]);
    }
  };

  const nearest = ({ cuts }, value) => cuts.reduce((near, cut) => (Math.abs(cut - value) < Math.abs(near - value) ? cut : near));

  // Both axes keep the first tree's range, so that the residuals are seen to shrink.
  const upper = ({ rows, start, name, residual }, width) =>
    plot({ width, top: TOP, bottom: MIDDLE, x: rows.map(([value]) => value), y: rows.map(([, label]) => label - start), xTitle: name, yTitle: residual });

  const picture = (given, state, { residuals, splits, best }, own, width) => {
    const { x, y } = upper(given, width);
    const gains = Scale.around([0, state.gamma, ...splits.map(({ gain }) => gain)], BOTTOM, BARS, 3);
    const at = x.at(own.cut);
    const sign = (value) => (value < 0 ? "negative" : "positive");
    const dots = residuals.map((residual, row) => {
      const [across, up] = [x.at(given.rows[row][0]), y.at(residual)];
      return html`<g class="${sign(residual)}"><path class="ahead" d="M${across} ${y.at(0)}V${up}"/><circle class="class-mark" cx="${across}" cy="${up}" r="4"/></g>`;
    });
    const bars = splits.map((each) => html`<path class="gain${each === own && " own"}${each.barred && " barred"}" d="M${x.at(each.cut)} ${gains.at(0)}V${gains.at(each.gain)}"/>`);
    const key = Leafsum.legend([[html`<path class="step" d="M-7 0h14"/>`, t("split_search.leaves")]], { x: width - 24 - Leafsum.textWidth(t("split_search.leaves")), y: TOP - 16, width });
    return Leafsum.chart({ width, height: BOTTOM + 44, kind: "toy-chart split-search" }, html`<g aria-hidden="true">
        ${Leafsum.yAxis(y.ticks(), x.start, x.end - x.start)}${Leafsum.yAxis(gains.ticks(3), x.start, x.end - x.start)}${Leafsum.xAxis(x.fittingTicks(), BOTTOM)}
        <text y="${TOP - 16}">${given.residual}</text><text y="${BARS - 16}">${t("split_search.gain")}</text>${key.markup}
        <text x="${x.end}" y="${BOTTOM + 37}" text-anchor="end">${given.name}</text>
        <path class="leader" d="M${at} ${MIDDLE}V${BOTTOM}"/>${dots}${bars}
        <path class="step" d="M${x.start} ${y.at(own.leaves[0])}H${at}M${at} ${y.at(own.leaves[1])}H${x.end}"/>
        ${state.gamma > 0 && html`<path class="guide" d="M${x.start} ${gains.at(state.gamma)}H${x.end}"/><text class="aside halo" x="${x.start + 4}" y="${gains.at(state.gamma) - 5}">gamma</text>`}
        ${best && html`<circle class="ring" r="6" cx="${x.at(best.cut)}" cy="${gains.at(best.gain)}"/>`}
        <rect class="pad" x="${x.start}" y="${TOP}" width="${x.end - x.start}" height="${BOTTOM - TOP}" data-drag="cut"/></g>
      <g class="handle" transform="translate(${at} ${MIDDLE + 12})" tabindex="0" role="slider" aria-label="${t("split_search.threshold")}" aria-valuenow="${own.cut}"
        aria-valuemin="${given.cuts[0]}" aria-valuemax="${given.cuts.at(-1)}" data-drag="cut" data-grip data-arrows="cut">
        <circle class="grip" r="24"/><path class="stem" d="M0 0V${TOP - MIDDLE - 12}"/><circle r="10"/><path class="arrows" d="M-2-4-6 0-2 4M2-4 6 0 2 4"/></g>`);
  };

  const verdict = ({ best }, own) => {
    if (own.barred) return t(`split_search.barred_${own.barred}`);
    return t(own === best ? "split_search.best" : "split_search.beaten");
  };

  const choice = ({ best }) => (best ? t("split_search.choice", { cut: exact(best.cut) }) : t("split_search.no_split"));

  Leafsum.figure("split_search", {
    prepare(data) {
      const values = [...new Set(data.rows.map(([value]) => value))].sort((a, b) => a - b);
      return { ...data, cuts: values.slice(1).map((value, at) => (values[at] + value) / 2) };
    },

    fields: (given) => ({
      cut: field.choice(search(given, { tree: 0, gamma: 0, weight: 1 }).best?.cut ?? given.cuts[0], given.cuts),
      tree: field.integer(0, 0, given.trees - 1),
      gamma: field.number(0, 0, 1000),
      weight: field.number(1, 0, 1000),
    }),

    // Another tree, or another limit, opens on XGBoost's choice.
    settle: (given, state, changes) =>
      Object.keys(changes).some((key) => key !== "cut") ? { ...state, cut: search(given, state).best?.cut ?? state.cut } : state,

    draw(given, state, width) {
      const found = search(given, state);
      const own = found.splits.find(({ cut }) => cut === state.cut);
      const error = Math.sqrt(sum(found.residuals.map((residual) => residual ** 2)) / given.rows.length);
      return html`${picture(given, state, found, own, width)}
        <div class="readout" role="status">
          <div><small>${t("split_search.own", { cut: exact(own.cut), left: own.counts[0], right: own.counts[1] })}</small>
            <b class="score">${t("split_search.gains", { gain: num(own.gain, 3) })}</b><span>${verdict(found, own)}</span></div>
          <div><small>${t("split_search.tree", { tree: state.tree, error: num(error, 3) })}</small><span>${choice(found)}</span>
            <span>${found.best ? t("split_search.steps", { left: signed(found.best.leaves[0], 3), right: signed(found.best.leaves[1], 3) }) : "\u00a0"}</span></div></div>
        <div class="controls toolbar">${Leafsum.stepper({ key: "tree", value: state.tree, numbers: Array.from({ length: given.trees }, (_, tree) => tree) })}</div>
        <div class="controls">
          ${dial({ key: "gamma", label: "gamma", value: state.gamma, low: 0, high: 10, step: 0.1 })}
          ${dial({ key: "weight", label: "min_child_weight", value: state.weight, low: 0, high: Math.floor(given.rows.length / 2) + 1, step: 1 })}</div>`;
    },

    drag: (given, _, point, width) => ({ cut: nearest(given, upper(given, width).x.invert(point.x)) }),

    arrow: ({ cuts }, { cut }, { dx, dy }) => ({ cut: cuts[cuts.indexOf(cut) + dx + dy] ?? cut }),

    table(given, state) {
      const { splits, best } = search(given, state);
      return [
        [t("phrases.tree"), ...["threshold", "left", "right", "gain", "allowed", "chosen"].map((key) => t(`split_search.${key}`))],
        ...splits.map((each) => [state.tree, each.cut, ...each.counts, each.gain, Number(!each.barred), Number(each === best)]),
      ];
    },

    about: (given, state) => t("split_search.about", { ...state, cut: exact(state.cut) }),
  });
}
