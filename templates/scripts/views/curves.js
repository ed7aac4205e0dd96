// Two curves that judge a classifier. Each takes plot.js's options too, and gives its {x, y} and `markup`.
//   Leafsum.roc({curve, gap, now})   points are [false positive rate, recall]. A line joins `gap` to
//       the diagonal, and a dot marks `now`.
//   Leafsum.calibration({groups, beneath})   `groups` are [mean prediction, observed rate], and
//       `beneath(plot)` draws under them.
{
  const { html, plot } = Leafsum;

  Leafsum.roc = ({ curve, gap, now, ...options }) => {
    const unit = { low: 0, high: 1 };
    const { x, y, axes, points } = plot({ ...options, x: unit, y: unit });
    const distinct = [...new Set(points(curve).split(" "))].join(" ");
    const markup = html`${axes}<polyline class="guide" points="${points([[0, 0], [1, 1]])}"/><polyline class="trace" points="${distinct}"/>
      <path class="cursor" d="M${x.at(gap[0])} ${y.at(gap[0])}V${y.at(gap[1])}"/><circle class="knob" r="5" cx="${x.at(now[0])}" cy="${y.at(now[1])}"/>`;
    return { x, y, markup };
  };

  Leafsum.calibration = ({ groups, beneath, ...options }) => {
    const plotted = plot(options);
    const { x, y, axes, points } = plotted;
    const markup = html`${axes}<polyline class="guide" points="${points([[0, 0], [y.high, y.high]])}"/>
      <g class="positive">${beneath(plotted)}<polyline class="trace" points="${points(groups)}"/>
        ${groups.map(([p, rate]) => html`<circle class="point" r="4" cx="${x.at(p)}" cy="${y.at(rate)}"/>`)}</g>`;
    return { x, y, markup };
  };
}
