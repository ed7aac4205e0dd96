// needs: views/curves
// A cut-off to drag across two histograms, with its confusion matrix, its ROC point and its cost.
// `repaid` and `defaulted` count the rows at each whole percent of probability, from 0 to 100.
{
  const { html, t, num, percent, field, plot, dial, Scale } = Leafsum;
  const [MIDDLE, REACH] = [112, 62]; // the line between the histograms, and the tallest bar
  const [TOP, BOTTOM] = [284, 384]; // of the two small plots

  const sum = (counts) => counts.reduce((total, count) => total + count, 0);
  const scaleOf = (width) => new Scale(0, 100, 14, width - 14);
  const within = (cut) => Math.max(0, Math.min(100, Math.round(cut)));

  // A row at the cut-off is refused.
  const outcomesOf = ({ repaid, defaulted }) => {
    const [good, bad] = [sum(repaid), sum(defaulted)];
    return repaid.map((_, cut) => {
      const [lost, caught] = [sum(repaid.slice(cut)), sum(defaulted.slice(cut))];
      return { cut, kept: good - lost, lost, missed: bad - caught, caught, falseRate: lost / good, trueRate: caught / bad };
    });
  };

  const costOf = ({ missed, lost }, loss) => loss * missed + lost;

  const histograms = ({ repaid, defaulted }, now, width) => {
    const x = scaleOf(width);
    const shares = [repaid, defaulted].map((counts) => counts.map((count) => count / sum(counts)));
    const tallest = Math.max(...shares.flat());
    const bars = (kind, from, to) => {
      const steps = shares[kind].slice(from, to).map((share, at) => `V${num(MIDDLE + ((kind ? 1 : -1) * REACH * share) / tallest, 1)}H${x.at(from + at + 1)}`);
      return `M${x.at(from)} ${MIDDLE}${steps.join("")}V${MIDDLE}z`;
    };
    const side = (kind, y, [left, right]) => html`<g class="class-${kind}">
      <path class="point" fill-opacity="0.4" d="${bars(kind, 0, now.cut)}"/><path class="point" d="${bars(kind, now.cut, 100)}"/>
      <text class="result" y="${y}">${t(`cutoff.${left}`, { count: num(now[left]) })}</text>
      <text class="result" x="${width}" y="${y}" text-anchor="end">${t(`cutoff.${right}`, { count: num(now[right]) })}</text></g>`;
    return html`<g data-drag="cut"><rect class="reach" y="44" width="${width}" height="${2 * REACH + 12}"/>
        <text y="14">${t("cutoff.approved")}</text><text x="${width}" y="14" text-anchor="end">${t("cutoff.refused")}</text>
        ${side(0, 36, ["kept", "lost"])}${side(1, 196, ["missed", "caught"])}<path class="cursor" d="M${x.start} ${MIDDLE}H${x.end}"/></g>
      ${Leafsum.xAxis(x.ticks(5), 204)}<text x="${width}" y="241" text-anchor="end">${t("cutoff.axis")}</text>
      <g class="knob" transform="translate(${x.at(now.cut)} ${MIDDLE})" data-drag="cut" data-grip>
        <rect class="reach" x="-22" y="${-REACH}" width="44" height="${2 * REACH}"/><path d="M0 ${-REACH - 6}v${2 * REACH + 12}"/><circle r="9"/></g>`;
  };

  const dot = (x, y) => html`<circle class="knob" r="5" cx="${x}" cy="${y}"/>`;

  const roc = (outcomes, now, width) => {
    const point = ({ falseRate, trueRate }) => [falseRate, trueRate];
    const titles = { xTitle: t("cutoff.false_rate"), yTitle: t("cutoff.true_rate") };
    return Leafsum.roc({ width, top: TOP, bottom: BOTTOM, xTicks: 2, ...titles, curve: outcomes.map(point), gap: point(now), now: point(now) }).markup;
  };

  const costs = (outcomes, now, loss, width) => {
    const curve = outcomes.map((each) => [each.cut, costOf(each, loss)]);
    const { x, y, axes, points } = plot({
      width,
      top: TOP,
      bottom: BOTTOM,
      x: { low: 0, high: 100 },
      y: curve.map(([, cost]) => cost),
      xTicks: 2,
      xTitle: t("cutoff.cut"),
      yTitle: t("cutoff.cost"),
    });
    return html`${axes}<polyline class="trace" points="${points(curve)}"/>${dot(x.at(now.cut), y.at(costOf(now, loss)))}`;
  };

  const said = ({ outcomes }, { cut, loss }) => {
    const { lost, missed } = outcomes[cut];
    return t("cutoff.about", { cut, loss, lost: num(lost), missed: num(missed), cost: num(costOf(outcomes[cut], loss)) });
  };

  Leafsum.figure("cutoff", {
    prepare: (data) => ({ ...data, outcomes: outcomesOf(data) }),

    fields: ({ loss }) => ({ cut: field.integer(50, 0, 100), loss: field.number(loss, 0, 1000) }),

    draw(given, state, width) {
      const [{ outcomes }, { cut, loss }] = [given, state];
      const now = outcomes[cut];
      const half = Math.floor(width / 2) - 6;
      const least = Math.min(...outcomes.map((each) => costOf(each, loss)));
      return html`${Leafsum.chart({ width, height: BOTTOM + 44 }, html`${histograms(given, now, width)}${roc(outcomes, now, half)}
          <g transform="translate(${width - half})">${costs(outcomes, now, loss, half)}</g>`)}
        <div class="readout">
          <div><small>${t("cutoff.recall")}</small><b>${percent(now.trueRate, 1)}</b>
            <span>${t("cutoff.price", { share: percent(now.falseRate, 1) })}</span></div>
          <div><small>${t("cutoff.cost")}</small><b>${Leafsum.short(costOf(now, loss), 6)}</b>
            <span>${t("cutoff.least", { cost: Leafsum.short(least, 6) })}</span></div></div>
        ${Leafsum.status(said(given, state))}
        <div class="controls">
          ${dial({ key: "cut", label: t("cutoff.cut"), value: cut, low: 0, high: 100, colour: "purple" })}
          ${dial({ key: "loss", label: t("cutoff.loss"), value: loss, low: 1, high: 20 })}
        </div>`;
    },

    drag: (given, state, { x }, width) => ({ cut: within(scaleOf(width).invert(x)) }),

    table: ({ outcomes }, { cut, loss }) => [
      ["cut", "kept_rows", "lost_rows", "missed_rows", "caught_rows", "false_rate", "true_rate", "loss", "cost", "chosen"].map((key) => t(`cutoff.${key}`)),
      ...outcomes.map((each) => [each.cut, each.kept, each.lost, each.missed, each.caught, each.falseRate, each.trueRate, loss, costOf(each, loss), Number(each.cut === cut)]),
    ],

    about: said,
  });
}
