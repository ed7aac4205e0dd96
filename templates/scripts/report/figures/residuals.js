// Predicted against actual, and the residuals. Its data is {residuals, outputs}.
{
  const { html, t, num, field, plot } = Leafsum;
  const say = (key, values) => t(`report_decisions.${key}`, values);
  const [TOP, BOTTOM] = [40, 300];
  const COLUMNS = ["tenth", "rows", "predicted", "actual", "residual", "error"];

  const framed = (width, content) => Leafsum.report.pane(width, BOTTOM + 44, content);
  const spanOf = (edges) => ({ low: edges[0], high: edges.at(-1) });

  const density = ({ edges, cells, predicted, actual }, width) => {
    const span = spanOf(edges);
    const { x, y, axes, points } = plot({ width, top: TOP, bottom: BOTTOM, x: span, y: span, xTitle: say("prediction"), yTitle: say("target") });
    const [bins, most] = [edges.length - 1, Math.max(1, ...cells)];
    // The square root keeps thin cells in sight.
    const shades = Map.groupBy([...cells.keys()].filter((at) => cells[at]), (at) => Math.ceil(10 * Math.sqrt(cells[at] / most)));
    const square = (at) => {
      const [across, up] = [Math.floor(at / bins), at % bins];
      return `M${x.at(edges[across])} ${y.at(edges[up])}V${y.at(edges[up + 1])}H${x.at(edges[across + 1])}V${y.at(edges[up])}z`;
    };
    const inside = (value) => value >= span.low && value <= span.high;
    const means = Array.from(predicted, (mean, at) => inside(mean) && inside(actual[at]) && html`<circle class="mean" cx="${x.at(mean)}" cy="${y.at(actual[at])}" r="4"/>`);
    return framed(width, html`${axes}${[...shades].map(([shade, own]) => html`<path class="density" fill-opacity="${shade / 10}" d="${own.map(square).join("")}"/>`)}
      <polyline class="guide" points="${points([[span.low, span.low], [span.high, span.high]])}"/>${means}`);
  };

  const histogram = ({ residual_edges: edges, residuals }, width) => {
    const { x, y, axes } = plot({ width, top: TOP, bottom: BOTTOM, x: spanOf(edges), y: [0, 5, ...residuals], xTitle: say("residual_axis"), yTitle: say("rows") });
    const bars = (below) => Array.from(residuals, (count, at) => (edges[at] < 0 === below ? `M${x.at(edges[at])} ${BOTTOM}V${y.at(count)}H${x.at(edges[at + 1])}V${BOTTOM}z` : "")).join("");
    return framed(width, html`${axes}<path class="bars negative" d="${bars(true)}"/><path class="bars positive" d="${bars(false)}"/>`);
  };

  const header = ({ sizes }) => COLUMNS.map((key) => say(key === "tenth" && sizes.length < 10 ? "group" : key));

  const lines = ({ sizes, predicted, actual, error }) =>
    Array.from(sizes, (size, at) => [sizes.length - at, size, predicted[at], actual[at], actual[at] - predicted[at], error[at]]).reverse();

  Leafsum.figure("residuals", {
    kind: "decisions",
    widest: 1100,

    fields: ({ residuals }) => ({ output: field.integer(0, 0, residuals.length - 1) }),

    draw({ residuals, outputs }, { output }, width) {
      const own = residuals[output];
      const each = width >= 640 ? Math.floor((width - 24) / 2) : width;
      const menu = Leafsum.outputBar(outputs.slice(0, residuals.length), output);
      const decimals = Math.min(12, Math.max(0, 2 - Math.floor(Math.log10(Math.max(...own.error) || 1))));
      const cell = (value, at) => html`<td>${(COLUMNS[at] === "residual" ? Leafsum.signed : num)(value, at < 2 ? 0 : decimals)}</td>`;
      const off = own.rows - own.cells.reduce((sum, count) => sum + count, 0);
      return html`${menu}<div class="abreast">${density(own, each)}${histogram(own, each)}</div>${off > 0 && html`<p class="hint">${say("off_chart", { count: num(off), total: num(own.rows) })}</p>`}
        <div class="sideways" tabindex="0"><table class="counts"><thead><tr>${header(own).map((text) => html`<th>${text}</th>`)}</tr></thead><tbody>${lines(own).map((line) => html`<tr>${line.map(cell)}</tr>`)}</tbody></table></div>`;
    },

    table: ({ residuals }, { output }) => [header(residuals[output]), ...lines(residuals[output])],
  });
}
