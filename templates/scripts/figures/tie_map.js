// A model's cells on the plane of two features, with the rows on top and a flower to drag.
// Cell (i, j) lies at or above i of the first feature's `cuts`, and j of the second's.
{
  const { html, t, num, exact, field, classMark, textWidth, Scale } = Leafsum;
  const KEYS = ["x", "y"];
  const [LEFT, HEIGHT] = [40, 270];
  const SCORE = [44, 28]; // the room that a cell needs to show its score
  const tenth = (place) => Math.round(10 * place) / 10;

  // The trees compare in float32, and a value on a threshold belongs above it.
  const bandOf = (cuts, value) => cuts.filter((cut) => Math.fround(value) >= Math.fround(cut)).length;

  // Linear within each band. What lies beyond the map stays on its rim.
  const convert = (value, from, to) => {
    const way = Math.sign(from[1] - from[0]);
    const band = from.slice(1, -1).filter((edge) => way * (value - edge) >= 0).length;
    const share = (value - from[band]) / (from[band + 1] - from[band]);
    return to[band] + Math.max(0, Math.min(1, share)) * (to[band + 1] - to[band]);
  };

  const roundValues = (bounds, count) => {
    const step = Leafsum.tickStep(bounds.at(-1) - bounds[0], count);
    const first = Math.ceil(bounds[0] / step);
    return Array.from({ length: Math.floor(bounds.at(-1) / step) - first + 1 }, (_, n) => Number(((first + n) * step).toPrecision(6)));
  };

  // The low end, the thresholds and the high end.
  const boundsOf = (values, cuts) => {
    const held = [...values, ...cuts];
    const { low, high } = Scale.around(held, 0, 1, 10);
    const pad = (high - low) / 40; // keeps the outermost marks off the frame
    const ends = [Math.min(low, Math.min(...held) - pad), Math.max(high, Math.max(...held) + pad)].map((end) => Number(end.toFixed(6)));
    return [ends[0], ...cuts, ends[1]];
  };

  // Unless it is to scale, every band is widened to hold its score.
  const axisOf = (bounds, start, end, room, toScale) => {
    const scale = new Scale(bounds[0], bounds.at(-1), start, end);
    const bands = bounds.length - 1;
    const least = toScale ? 0 : Math.min(room / Math.abs(end - start), 0.85 / bands);
    const edges = bounds.map((bound, index) => tenth(start + (end - start) * least * index + (1 - least * bands) * (scale.at(bound) - start)));
    const at = (value) => tenth(convert(value, bounds, edges));
    const ticks = toScale ? scale.ticks(5) : [];
    for (const value of toScale ? [] : [...bounds.slice(1, -1), ...roundValues(bounds, 5)]) {
      if (ticks.every((other) => Math.abs(at(value) - other.at) > 0.75 * room)) ticks.push({ at: at(value), text: exact(value) });
    }
    return { bounds, edges, at, ticks };
  };

  // The classes' key stands beside the y title if it can, and else below it.
  const layoutOf = ({ bounds, names, classes }, { scale }, width) => {
    const length = classes.reduce((sum, name) => sum + 34 + textWidth(name), -8);
    const beside = textWidth(names[1]) + 10 + length <= width;
    const key = Leafsum.legend(classes.map((name, kind) => [classMark(kind), name]), { x: beside ? width - length : 0, y: 16, width: width + 1 });
    const top = 30 + (beside ? 0 : key.height);
    return { key, top, axes: [axisOf(bounds[0], LEFT, width - 10, SCORE[0], scale), axisOf(bounds[1], top + HEIGHT, top, SCORE[1], scale)] };
  };

  // The outer bands' scores keep close to the thresholds, so that all read as one table.
  const scorePlace = ({ edges }, band, room) => {
    const [start, end] = edges.slice(band);
    const inset = (Math.sign(end - start) * Math.min(room, Math.abs(end - start))) / 2;
    return tenth(band === 0 ? end - inset : band === edges.length - 2 ? start + inset : (start + end) / 2);
  };

  const picture = (given, state, chosen, width) => {
    const { key, top, axes: [x, y] } = layoutOf(given, state, width);
    const bottom = top + HEIGHT;
    const size = (i, j) => [tenth(x.edges[i + 1] - x.edges[i]), tenth(y.edges[j] - y.edges[j + 1])];
    const box = (i, j) => html`x="${x.edges[i]}" y="${y.edges[j + 1]}" width="${size(i, j)[0]}" height="${size(i, j)[1]}"`;
    const each = (draw) => given.margin.map((column, i) => column.map((margin, j) => draw(i, j, margin)));
    const largest = Math.max(...given.margin.flat().map(Math.abs)) || 1;
    const cells = each((i, j, margin) => html`<rect class="cell ${margin > 0 ? "positive" : "negative"}" ${box(i, j)} fill-opacity="${num(0.04 + (0.3 * Math.abs(margin)) / largest, 2)}"/>`);
    const scores = each((i, j) => size(i, j).every((side, axis) => side >= SCORE[axis] - 4) &&
      html`<text x="${scorePlace(x, i, SCORE[0])}" y="${scorePlace(y, j, SCORE[1])}" dy="4.5" text-anchor="middle">${num(given.prediction[i][j], 3)}</text>`);
    const note = state.scale ? "" : t("tie_map.widened");
    const below = LEFT + textWidth(note) + textWidth(given.names[0]) + 20 > width ? 18 : 0;
    const petals = [0, 72, 144, 216, 288].map((angle) => html`<ellipse cy="-7" rx="4.2" ry="5.5" transform="rotate(${angle})"/>`);
    return Leafsum.chart({ width, height: bottom + 44 + below }, html`<g class="layout" aria-hidden="true" data-drag="flower">
        ${cells}<rect class="chosen-cell" ${box(...chosen)}/>${scores}${given.points.map(([a, b], row) => classMark(given.kinds[row], x.at(a), y.at(b)))}</g>
      <g aria-hidden="true">${Leafsum.xAxis(x.ticks, bottom)}${Leafsum.yAxis(y.ticks, LEFT, -4)}${key.markup}
        <text x="${width - 10}" y="${bottom + 38}" text-anchor="end">${given.names[0]}</text><text y="${top - 14}">${given.names[1]}</text>
        <text class="aside" x="${LEFT}" y="${bottom + 38 + below}">${note}</text></g>
      <g class="flower" transform="translate(${x.at(state.x)} ${y.at(state.y)})" tabindex="0" role="application" aria-label="${t("tie_map.flower")}" data-drag="flower" data-grip data-arrows="flower">
        <circle class="grip" r="28"/>${petals}<circle class="heart" r="3"/></g>`);
  };

  const ruleOf = (name, cuts, band) => {
    const [low, high] = [cuts[band - 1], cuts[band]];
    if (!cuts.length) return t("tie_map.any", { name });
    if (high === undefined) return `${name} ≥ ${exact(low)}`;
    return `${low === undefined ? "" : `${exact(low)} ≤ `}${name} < ${exact(high)}`;
  };

  const cellOf = ({ cuts }, state) => KEYS.map((key, axis) => bandOf(cuts[axis], state[key]));

  Leafsum.figure("tie_map", {
    prepare: (data) => ({ ...data, bounds: data.cuts.map((cuts, axis) => boundsOf(data.points.map((point) => point[axis]), cuts)) }),

    fields: ({ points: [[x, y]] }) => ({ x: field.number(x), y: field.number(y), scale: field.flag() }),

    draw(given, state, width) {
      const { names, cuts, classes } = given;
      const [i, j] = cellOf(given, state);
      return html`${picture(given, state, [i, j], width)}
        <div class="readout" role="status">
          <div><small>${t("tie_map.cell")}</small><span class="rule-x">${ruleOf(names[0], cuts[0], i)}</span><span class="rule-y">${ruleOf(names[1], cuts[1], j)}</span></div>
          <div><small>${t("rounds.axis", { name: classes[1] })}</small><b class="score">${num(given.prediction[i][j], 8)}</b>
            <span class="sharing">${t("tie_map.sharing", { count: given.rows[i][j], total: given.points.length })}</span></div></div>
        <div class="controls toolbar">${KEYS.map((key, axis) => html`<label>${names[axis]} ${Leafsum.box({ key, value: state[key] })}</label>`)}
          ${Leafsum.toggle({ key: "scale", label: t("tie_map.to_scale"), on: state.scale })}</div>
        <div class="controls">${KEYS.map(Leafsum.fault)}</div>`;
    },

    drag(given, state, point, width) {
      const placed = layoutOf(given, state, width).axes.map(({ bounds, edges }, axis) => {
        const step = Leafsum.tickStep(bounds.at(-1) - bounds[0], 500);
        return [KEYS[axis], Number(convert(point[KEYS[axis]], edges, bounds).toFixed(Math.max(0, -Math.floor(Math.log10(step)))))];
      });
      return Object.fromEntries(placed);
    },

    // The keys stop at round values, and on each threshold so as to miss no cell.
    arrow({ bounds, cuts }, state, { dx, dy }) {
      const [axis, way] = dx ? [0, dx] : [1, dy];
      const ahead = [...cuts[axis], ...roundValues(bounds[axis], 50)].filter((stop) => way * (stop - state[KEYS[axis]]) > 0);
      return ahead.length ? { [KEYS[axis]]: way > 0 ? Math.min(...ahead) : Math.max(...ahead) } : null;
    },

    table(given, state) {
      const { names, cuts, margin, prediction, rows } = given;
      const chosen = String(cellOf(given, state));
      const limits = (axis, band) => [cuts[axis][band - 1] ?? null, cuts[axis][band] ?? null];
      const header = names.flatMap((name) => [t("tie_map.from", { name }), t("tie_map.below", { name })]);
      return [
        [...header, t("rounds.margin"), t("rounds.axis", { name: given.classes[1] }), t("rounds.rows"), t("tie_map.cell")],
        ...margin.flatMap((column, i) => column.map((sum, j) => [...limits(0, i), ...limits(1, j), sum, prediction[i][j], rows[i][j], Number(String([i, j]) === chosen)])),
      ];
    },

    about(given, state) {
      const [i, j] = cellOf(given, state);
      const [first, second] = KEYS.map((key, axis) => `${given.names[axis]} = ${exact(state[key])}`);
      return t("tie_map.about", { first, second, name: given.classes[1], score: num(given.prediction[i][j], 8) });
    },
  });
}
