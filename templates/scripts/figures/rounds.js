// The rows' probabilities as trees are added. Each of `curves` is {kind, count, margin, prediction},
// for rows of one class that share a running sum. The one that ends highest is first.
{
  const { html, t, num, field, button, classMark } = Leafsum;
  const [TOP, BOTTOM] = [34, 284];
  const TAG = 58; // the height of a curve's tag: its probability, a mark for each row, and its class
  const TAG_WIDTH = 126;
  const PLAY_MS = 5000;

  // Where the tags go: near their curves, always in one order, and never on each other.
  const spread = (heights) => {
    const free = heights.map((y, index) => y - TAG * index);
    const lowest = BOTTOM - TAG * (heights.length - 1);
    return free.map((_, index) => {
      const middle = (Math.max(...free.slice(0, index + 1)) + Math.min(...free.slice(index))) / 2;
      return Math.round(10 * (Math.max(TOP, Math.min(middle, lowest)) + TAG * index)) / 10;
    });
  };

  const said = ({ curves, total }, { trees }) =>
    t("rounds.status", { trees, total, margins: curves.map(({ margin }) => Leafsum.signed(margin[trees], 3)).join(t("rounds.comma")) });

  const picture = ({ curves, classes, total }, trees, width) => {
    const { x, y, axes, points } = Leafsum.plot({
      width,
      top: TOP,
      bottom: BOTTOM,
      right: width - TAG_WIDTH - 24,
      x: { low: 0, high: total },
      y: { low: 0, high: 1 },
      xTicks: Math.min(6, total),
      xTitle: t("rounds.trees"),
      yTitle: t("rounds.axis", { name: classes[1] }),
    });
    const tags = spread(curves.map(({ prediction }) => y.at(prediction[trees])));
    const drawn = curves.map(({ kind, count, prediction }, index) => {
      const steps = prediction.map((score, step) => [step, score]);
      const [across, up] = [x.at(trees), y.at(prediction[trees])];
      const marks = Array.from({ length: count }, (_, row) => classMark(kind, (row * Math.min(10, TAG_WIDTH / count)).toFixed(1)));
      return html`<g class="curve class-${kind}">
        <polyline class="ahead" points="${points(steps)}"/><polyline class="trace" points="${points(steps.slice(0, trees + 1))}"/>
        <path class="leader" d="M${across} ${up}H${x.end}L${x.end + 14} ${tags[index]}"/>
        <g class="head" transform="translate(${across} ${up})">${classMark(kind)}</g>
        <g class="tag" transform="translate(${x.end + 18} ${tags[index]})">
          <text y="-10"><tspan class="score">${num(prediction[trees], 3)}</tspan><tspan class="aside" dx="6">${t(count === 1 ? "rounds.one_row" : "rounds.count", { count })}</tspan></text>
          <g transform="translate(5)">${marks}</g><text y="20">${Leafsum.shorten(classes[kind], classes, TAG_WIDTH)}</text></g></g>`;
    });
    const start = curves[0].prediction[0];
    return Leafsum.chart({ width, height: BOTTOM + 44 }, html`${axes}<path class="guide" d="M${x.start} ${y.at(start)}H${x.end}"/>
      <path class="cursor" d="M${x.at(trees)} ${BOTTOM}V${TOP}"/>${drawn}
      <text class="aside halo" x="${x.end - 8}" y="${y.at(start) + 4}" text-anchor="end">${t("rounds.intercept", { score: num(start, 3) })}</text>`);
  };

  Leafsum.figure("rounds", {
    fields: ({ total }) => ({ trees: field.integer(total, 0, total), playing: field.passing(false) }),

    // The reader's own step stops it, and so does the last tree.
    settle: ({ total }, state, changes) => (state.trees === total || ("trees" in changes && !changes.playing) ? { ...state, playing: false } : state),

    next: ({ total }, { trees, playing }) => playing && { after: Math.min(500, PLAY_MS / total), changes: { trees: trees + 1, playing } },

    draw(given, state, width) {
      const [{ total }, { trees, playing }] = [given, state];
      // While it plays, a screen reader would read out every step.
      return html`${picture(given, trees, width)}
        <div class="summary" role="status"${playing && html` aria-live="off"`}>${said(given, state)}</div>
        <div class="controls toolbar">
          ${playing ? button(t("rounds.pause"), { playing: false }) : button(t("rounds.play"), { playing: true, trees: trees % total })}
          ${button("−1", { trees: Math.max(0, trees - 1) }, `−1 ${t("rounds.fewer")}`)}
          ${Leafsum.slider({ key: "trees", value: trees, low: 0, high: total, label: t("rounds.trees") })}
          ${button("+1", { trees: Math.min(total, trees + 1) }, `+1 ${t("rounds.more")}`)}
        </div>`;
    },

    table: ({ curves, classes }, { trees }) => [
      ["trees", "class", "rows", "margin", "score"].map((key) => t(`rounds.${key}`)),
      ...Array.from({ length: trees + 1 }, (_, step) => curves.map(({ kind, count, margin, prediction }) => [step, classes[kind], count, margin[step], prediction[step]])).flat(),
    ],

    about: said,
  });
}
