// needs: views/dependence
// Each feature's contribution against its value, a few features at a time. views/points.js lists its data.
// Its state is `output`, `feature` (the first shown, or null for the most important) and `by`, another partner for that one.
{
  const { html, t, field, single } = Leafsum;
  const PANELS = 6;
  const [NARROWEST, GAP] = [320, 24];

  const binsOf = ({ offsets, starts, rows, means }, output, at) => {
    const own = (array, skipped = 0) => array.subarray(skipped + offsets[at], skipped + offsets[at + 1]);
    return { starts: own(starts), rows: own(rows), heights: own(means, output * offsets.at(-1)) };
  };

  // A feature that matters for one output may do nothing for another.
  const ranked = ({ model, points }, output) => {
    if (model.outputs === 1) return points.features;
    const total = (feature, at) => {
      const { heights, rows } = points.numbers ? { heights: points.heightsOf(output, feature) } : binsOf(points, output, at);
      return heights.reduce((sum, height, index) => sum + Math.abs(height) * (rows?.[index] ?? 1), 0);
    };
    return points.features.map((feature, at) => [feature, total(feature, at)]).sort((a, b) => b[1] - a[1]).map(([feature]) => feature);
  };

  const shown = (given, { output, feature, by }) => {
    const [{ points }, features] = [given, ranked(given, output)];
    const first = features.indexOf(feature ?? features[0]);
    return features.slice(first, first + PANELS).map((own, offset) => {
      const at = points.features.indexOf(own);
      if (!points.numbers) return { feature: own, output, ...binsOf(points, output, at) };
      const partner = (offset ? null : by) ?? points.partners[at];
      return {
        feature: own,
        output,
        partner,
        values: points.valuesOf(own),
        others: partner < 0 ? null : points.valuesOf(partner),
        heights: points.heightsOf(output, own),
        strongest: points.strongest[at],
      };
    });
  };

  const toolbar = (given, { output, feature: chosen }) => {
    const [{ phrases }, features] = [given, ranked(given, output)];
    const feature = chosen ?? features[0];
    const first = features.indexOf(feature);
    const outputs = Leafsum.outputMenu(phrases.outputs, output);
    const turn = (key, to, possible) => html`<button type="button" aria-disabled="${String(!possible)}" ${Leafsum.sets(possible ? { feature: features[to] } : {})}>${t(key)}</button>`;
    const pages = (features.length > PANELS || first > 0) && html`${Leafsum.menu({ key: "feature", label: t("dependence.start_at"), value: feature, options: features.map((own) => [own, phrases.names[own]]) })}
      <span>${turn("dependence.previous", Math.max(0, first - PANELS), first > 0)} ${turn("dependence.next", first + PANELS, first + PANELS < features.length)}</span>`;
    return (outputs || pages) && html`<div class="controls toolbar">${outputs}${pages}</div>`;
  };

  Leafsum.figure("dependence", {
    kind: "",
    widest: 1400,

    prepare: Leafsum.plotted,

    fields: ({ model, points, output }) => ({
      output: field.integer(output ?? 0, 0, model.outputs - 1),
      feature: field.choice(null, points.features),
      by: field.choice(null, points.columns ?? []),
    }),

    settle: (given, state, changes) => ("feature" in changes && !("by" in changes) ? { ...state, by: null } : state),

    draw(given, state, width) {
      const columns = Math.max(1, Math.min(3, given.points.features.length, Math.floor((width + GAP) / (NARROWEST + GAP))));
      const each = Math.min(520, Math.floor((width + GAP) / columns) - GAP);
      const draw = given.points.numbers ? Leafsum.dependenceDots : Leafsum.dependenceBins;
      return html`${toolbar(given, state)}<div class="gallery" style="--columns:${columns}">${shown(given, state).map((panel) => draw(given.phrases, panel, each))}</div>`;
    },

    table(given, state) {
      const { phrases, points: { numbers } } = given;
      const header = (...keys) => keys.map((key) => t(`dependence.${key}`));
      if (!numbers) {
        const lines = (bins) => Leafsum.binNames(phrases, bins).map((name, bin) => [phrases.names[bins.feature], name, bins.rows[bin], single(bins.heights[bin])]);
        return [header("feature", "value", "rows", "mean"), ...shown(given, state).flatMap(lines)];
      }
      const lines = ({ feature, values, heights, partner, others }) =>
        Array.from(numbers, (row, at) => [phrases.names[feature], row, phrases.cell(feature, values[at]), single(heights[at]), others && phrases.names[partner], others && phrases.cell(partner, others[at])]);
      return [header("feature", "row", "value", "contribution", "partner", "partner_value"), ...shown(given, state).flatMap(lines)];
    },
  });
}
