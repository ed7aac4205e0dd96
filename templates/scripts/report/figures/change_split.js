// needs: report/figures/change_scores
// The change in mean margin, feature by feature. The bars add up to it.
{
  const { html, t, num, signed, field, report } = Leafsum;
  const say = (key, values) => t(`report_change.${key}`, values);
  const MOST = 10;
  const sum = (values) => values.reduce((total, each) => total + each, 0);

  const stepsOf = ({ contributions: [was, now] }, output) => now[output].map((mean, at) => mean - was[output][at]);

  const linesOf = (given, output) => {
    const steps = stepsOf(given, output);
    const lines = given.features.map(({ name, presence }, at) => ({ name, presence, size: steps[at] }));
    lines.sort((a, b) => Math.abs(b.size) - Math.abs(a.size));
    if (lines.length > MOST) {
      const rest = lines.splice(MOST - 1);
      lines.push({ name: t("waterfall.others", { count: num(rest.length) }), size: sum(rest.map(({ size }) => size)) });
    }
    // One model has one bias, unless its rows bring base margins.
    if (given.otherModel || Math.abs(steps.at(-1)) > 1e-9) lines.push({ name: t("waterfall.bias"), size: steps.at(-1) });
    return [...lines, { name: say("mean_margin"), size: sum(steps), total: true }];
  };

  const chart = (given, lines, decimals, width) => {
    const names = given.features.map(({ name }) => name);
    const noteOf = ({ presence }) => (presence && presence !== "both" ? say(presence) : "");
    const room = Math.min(1.1 * Leafsum.widest(lines.flatMap((line) => [line.name, noteOf(line)])), 0.42 * width);
    const sizes = lines.map(({ size }) => size);
    const amounts = 1.15 * Leafsum.widest(sizes.map((size) => signed(size, decimals))) + 10;
    const [low, high] = [Math.min(0, ...sizes), Math.max(0, ...sizes)];
    const x = new Leafsum.Scale(low, high > low ? high : 1, room + 12, width - amounts);
    let y = 22;
    const drawn = lines.map((line) => {
      const [label, note] = [line.presence ? Leafsum.fitted(line.name, names, room, 2) : Leafsum.lines(line.name, room), noteOf(line)];
      const [top, height] = [y, 9 + 15 * (label.length + Boolean(note))];
      y += height;
      return html`<g class="step ${line.size < 0 ? "negative" : "positive"}${line.total && " total"}" transform="translate(0 ${top})"><title>${line.name}</title>${line.total && html`<path class="rule" d="M0 0H${width}"/>`}${label.map(
        (text, at) => html`<text y="${16.5 + 15 * at}">${text}</text>`,
      )}${note && html`<text class="aside" y="${height - 7.5}">${note}</text>`}<path class="track" d="M${x.start} ${height / 2}H${x.end}"/><path class="move" d="M${x.at(0)} ${height / 2}H${x.at(line.size)}"/><text class="amount" x="${width}" y="${height / 2 + 4.5}">${signed(line.size, decimals)}</text></g>`;
    });
    return Leafsum.chart({ width, height: y + 2, kind: "toy-chart change" }, html`<text y="13">${say("step")}</text><path class="rule" d="M${x.at(0)} 22V${y}"/>${drawn}`);
  };

  const summary = ({ contributions, otherTable, moves }, output, decimals) => {
    const [before, now] = contributions.map((side) => sum(side[output]));
    const between = otherTable && moves?.margin[output];
    return Leafsum.sentences(
      say("margins", { before: num(before, decimals), now: num(now, decimals) }),
      otherTable && moves && say("two_steps", { rows: signed(between - before, decimals), model: signed(now - between, decimals) }),
    );
  };

  Leafsum.figure("change_split", {
    kind: "change",
    widest: 700,
    fields: ({ scores, leading }) => ({ output: field.integer(leading, 0, scores.length - 1) }),

    draw(given, { output }, width) {
      const lines = linesOf(given, output);
      const decimals = report.decimals(lines.map(({ size }) => size));
      return html`${Leafsum.outputBar(report.given.outputs, output)}${chart(given, lines, decimals, width)}<p class="summary">${summary(given, output, decimals)}</p>`;
    },

    table(given, { output }) {
      const [was, now] = given.contributions.map((side) => side[output]);
      const names = [...given.features.map(({ name }) => name), t("waterfall.bias")];
      return [[t("report.feature"), say("baseline"), say("current"), say("change")], ...names.map((name, at) => [name, was[at], now[at], now[at] - was[at]])];
    },
  });
}
