// needs: views/points
// A dot for each row and leading feature, placed by its contribution and coloured by its value.
{
  const { html, t, field, Scale } = Leafsum;
  const FEATURES = 12;
  const LINE = 32;
  const SHADES = ["low", "middle", "high", "other"];

  const leading = ({ points }, output) =>
    points.features
      .map((feature) => ({ feature, sizes: points.heightsOf(output, feature) }))
      .map((line) => ({ ...line, total: line.sizes.reduce((sum, size) => sum + Math.abs(size), 0) }))
      .sort((a, b) => b.total - a.total)
      .slice(0, FEATURES);

  // Dots that would overlap pile up on both sides of the line, so width shows their number.
  const spread = (across) => {
    // Shuffled, or a sorted table would lay its colours in bands.
    const rows = [...across.keys()].sort((a, b) => ((a * 0.618034) % 1) - ((b * 0.618034) % 1));
    const piles = [...Map.groupBy(rows, (row) => Math.floor(across[row] / 3)).values()];
    const pitch = Math.min(2.5, (LINE - 6) / Math.max(...piles.map((pile) => pile.length)));
    const up = [];
    for (const pile of piles) pile.forEach((row, rank) => (up[row] = pitch * Math.ceil(rank / 2) * (rank % 2 ? 1 : -1)));
    return up;
  };

  const dotsOf = ({ model, points }, { feature, sizes }, x, y) => {
    const values = points.valuesOf(feature);
    const thirds = model.features[feature].categorical ? [] : Leafsum.thirds(values);
    const across = Array.from(sizes, (size) => x.at(size));
    return spread(across).map((up, row) => ({ shade: Leafsum.shadeOf(values[row], thirds), place: [across[row], y + up] }));
  };

  Leafsum.figure("beeswarm", {
    kind: "",
    widest: 720,
    prepare: Leafsum.plotted,
    fields: ({ model, output }) => ({ output: field.integer(output ?? 0, 0, model.outputs - 1) }),

    draw(given, { output }, width) {
      const { names, outputs } = given.phrases;
      const lines = leading(given, output);
      const labels = lines.map(({ feature }) => Leafsum.shorten(names[feature], names, width / 3));
      const left = Leafsum.widest(labels) + 16;
      const ends = [0, ...lines.flatMap(({ sizes }) => [Math.min(...sizes), Math.max(...sizes)])];
      const overhang = Leafsum.widest(Scale.around(ends, 0, 1, 40).ticks().map(({ text }) => text)) >> 1;
      const x = Scale.around(ends, left, width - 4 - overhang, 40);

      const key = Leafsum.legend(SHADES.map((shade) => [html`<path class="dots key ${shade}" d="M0 0h.1"/>`, t(`report.level_${shade}`)]), { y: 32, width });
      const top = 24 + key.height;
      const [middle, bottom] = [(line) => top + LINE * (line + 0.5), top + LINE * lines.length];
      const clouds = Map.groupBy(lines.flatMap((line, at) => dotsOf(given, line, x, middle(at))), ({ shade }) => shade);
      const cloud = (shade) => clouds.has(shade) && html`<path class="dots ${shade}" d="${Leafsum.cloud(clouds.get(shade).map(({ place }) => place))}"/>`;
      const label = (text, at) => html`<text class="name" x="${left - 12}" y="${middle(at) + 4}">${text !== names[lines[at].feature] && html`<title>${names[lines[at].feature]}</title>`}${text}</text>`;
      const title = outputs.length > 1 ? t("report.contribution_to", { name: Leafsum.shorten(outputs[output], outputs, width - 200) }) : t("report.contribution_to_margin");
      const ticks = x.fittingTicks(8);
      return html`${Leafsum.outputBar(outputs, output)}${Leafsum.chart({ width, height: bottom + 44, kind: "dotted swarm" }, html`<text class="lead" y="14">${t("report.feature_value")}</text>${key.markup}
        <path class="rule" d="${ticks.map(({ at }) => `M${at} ${top}V${bottom}`).join("")}"/>${Leafsum.xAxis(ticks, bottom)}<path class="zero" d="M${x.at(0)} ${top}V${bottom}"/>
        ${labels.map(label)}${["middle", "other", "low", "high"].map(cloud)}<text x="${x.end}" y="${bottom + 37}" text-anchor="end">${title}</text>`)}`;
    },

    table(given, { output }) {
      const { names, outputs } = given.phrases;
      const shares = [0, 0.25, 0.5, 0.75, 1];
      const quartiles = (sorted) => shares.map((share) => Leafsum.single(sorted[Math.round(share * (sorted.length - 1))]));
      return [
        [t("report.output"), t("report.feature"), ...shares.map((share) => Leafsum.percent(share))],
        ...leading(given, output).map(({ feature, sizes }) => [outputs[output], names[feature], ...quartiles(sizes.toSorted())]),
      ];
    },
  });
}
