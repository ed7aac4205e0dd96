// A plot with two axes, inside a chart of the kind "toy-chart" (styles/chart/toys.css).
//   const { x, y, axes, points } = plot({width, top, bottom, x, y, xTitle, yTitle})
//       `x` and `y` are each a list of values to hold within round limits, or {low, high}.
//       The y title needs 30 units above `top`, and the x axis 44 below `bottom`. Optional:
//       `right`, where the plot ends, and `xTicks`, the most that it may have.
//   x.at(value), y.invert(position)   see scale.js
//   points([[x, y], …])               for a <polyline>
//   classMark(kind, x, y)             class 0 is a blue disc, and class 1 an orange triangle
//   legend([[mark, name], …], {x, y, width})   -> {markup, height}; a mark is drawn around 0,0
{
  const { html, Scale } = Leafsum;

  const scaleOf = (range, start, end) =>
    Array.isArray(range) ? Scale.around(range, start, end) : new Scale(range.low, range.high, start, end);

  Leafsum.xAxis = (ticks, y) => html`<g class="plot-x" transform="translate(0 ${y})">${ticks.map(
    ({ at, text }) => html`<g transform="translate(${at})"><path d="M0 0v4"/><text y="18">${text}</text></g>`,
  )}</g>`;

  // Each tick's line runs `length` to the right of `x`.
  Leafsum.yAxis = (ticks, x, length) => html`<g class="plot-y" transform="translate(${x})">${ticks.map(
    ({ at, text }) => html`<g transform="translate(0 ${at})"><path d="M0 0h${length}"/><text x="-6" dy="4">${text}</text></g>`,
  )}</g>`;

  Leafsum.plot = ({ width, top, bottom, right, xTitle, yTitle, xTicks = 6, ...ranges }) => {
    const room = (ticks) => Leafsum.widest(ticks.map(({ text }) => text));
    const y = scaleOf(ranges.y, bottom, top);
    const overhang = Math.ceil(room(scaleOf(ranges.x, 0, 1).ticks(xTicks)) / 2) + 2;
    const x = scaleOf(ranges.x, Math.max(room(y.ticks()) + 12, overhang), right ?? width - overhang);
    const axes = html`${Leafsum.yAxis(y.ticks(), x.start, x.end - x.start)}${Leafsum.xAxis(x.fittingTicks(xTicks), bottom)}
      <text x="${x.end}" y="${bottom + 37}" text-anchor="end">${xTitle}</text><text y="${top - 16}">${yTitle}</text>`;
    const points = (pairs) => pairs.map(([across, up]) => `${x.at(across)},${y.at(up)}`).join(" ");
    return { x, y, axes, points };
  };

  Leafsum.classMark = (kind, x = 0, y = 0) => {
    const shape = kind ? "M0-5.5 5.5 4h-11z" : "M0-4.5a4.5 4.5 0 0 0 0 9 4.5 4.5 0 0 0 0-9";
    return html`<path class="class-mark class-${kind}" transform="translate(${x} ${y})" d="${shape}"/>`;
  };

  Leafsum.legend = (entries, { x = 0, y, width }) => {
    let [across, down] = [x, y];
    const markup = entries.map(([mark, name]) => {
      const length = 20 + Leafsum.textWidth(name);
      if (across > x && across + length > width) [across, down] = [x, down + 18];
      const at = across;
      across += length + 14;
      return html`<g transform="translate(${at + 7} ${down - 4})">${mark}<text x="13" y="4">${name}</text></g>`;
    });
    return { markup: html`<g class="legend">${markup}</g>`, height: down - y + 18 };
  };
}
