// The predictions of the baseline and of now, as shares of their rows, on one axis.
{
  const { html, t, num, field, report } = Leafsum;
  const say = (key, values) => t(`report_change.${key}`, values);
  const [TOP, FLOOR] = [54, 230];

  // The key to every chart of both sides.
  report.sidesLegend = (place, line = "M-7 0h14") =>
    Leafsum.legend([[html`<path class="was" d="${line}"/>`, say("baseline")], [html`<path class="now" d="M-6-5h12v10h-12z"/>`, say("current")]], place).markup;

  const axisTitle = (output, width) => (report.given.model.link === "step" ? t("waterfall.margin") : report.predictionTitle(output, width));

  const chart = ({ scores, scoredRows, cutoff }, output, width) => {
    const { edges, counts } = scores[output];
    const [was, now] = counts.map((each, side) => each.map((count) => (100 * count) / scoredRows[side]));
    const { x, y, axes } = Leafsum.plot({ width, top: TOP, bottom: FLOOR, x: { low: edges[0], high: edges.at(-1) }, y: [0, 1, ...was, ...now], xTitle: axisTitle(output, width), yTitle: say("share") });
    const bar = (share, at) => share > 0 && html`<path class="now" d="M${x.at(edges[at])} ${FLOOR}V${Math.min(y.at(share), FLOOR - 1.5)}H${x.at(edges[at + 1])}V${FLOOR}z"/>`;
    const outline = `M${x.start} ${FLOOR}${was.map((share, at) => `V${y.at(share)}H${x.at(edges[at + 1])}`).join("")}V${FLOOR}`;
    const cuts = cutoff !== null && report.given.model.link !== "step" && cutoff > edges[0] && cutoff < edges.at(-1);
    const leftwards = cuts && x.at(cutoff) > width / 2;
    const cut = cuts && html`<path class="cut" d="M${x.at(cutoff)} ${TOP}V${FLOOR}"/><text class="cut halo" x="${x.at(cutoff) + (leftwards ? -5 : 5)}" y="${TOP + 14}" text-anchor="${leftwards ? "end" : "start"}">${say("cutoff", { cutoff: Leafsum.exact(cutoff) })}</text>`;
    return Leafsum.chart({ width, height: FLOOR + 44, kind: "toy-chart change" }, html`${report.sidesLegend({ y: 13, width })}${axes}${now.map(bar)}<path class="was" d="${outline}"/>${cut}`);
  };

  const readings = ({ scores, cutoff, above }, output) => {
    const { psi, means } = scores[output];
    const decimals = report.decimals(means);
    return [
      [say("psi"), num(psi, 3)],
      [say(report.given.model.link === "step" ? "mean_margin" : "mean"), means.map((mean) => num(mean, decimals)).join(" → ")],
      ...(cutoff === null ? [] : [[say("above"), above.join(" → ")]]),
    ];
  };

  // As many as show three digits of the largest.
  report.decimals = (values) => Math.min(12, Math.max(0, 2 - Math.floor(Math.log10(Math.max(...values.map(Math.abs)) || 1))));

  Leafsum.figure("change_scores", {
    kind: "change",
    widest: 700,
    fields: ({ scores, leading }) => ({ output: field.integer(leading, 0, scores.length - 1) }),

    draw: (given, { output }, width) => html`${Leafsum.outputBar(report.given.outputs, output)}${chart(given, output, width)}
      <dl class="tiles">${readings(given, output).map(([name, text]) => html`<div><dt>${name}</dt><dd>${text}</dd></div>`)}</dl>`,

    about: (given, { output }) => readings(given, output).map((each) => each.join(" ")).join(t("phrases.semicolon")),

    table: ({ scores }) => [
      [t("report.output"), t("report.from"), t("report.below"), say("baseline"), say("current")],
      ...scores.flatMap(({ edges, counts: [was, now] }, output) => was.map((count, at) => [output, edges[at], edges[at + 1], count, now[at]])),
    ],
  });
}
