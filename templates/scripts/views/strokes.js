// Bars that stand on y = `base`, one for each value, scaled so that the largest is `height`.
{
  Leafsum.barStrokes = (values, x, base, height, width) => {
    const largest = values.reduce((most, value) => Math.max(most, Math.abs(value)), 0) || 1;
    const strokes = (sign) =>
      values.map((value, index) => (value * sign > 0 ? `M${x(index)} ${base}v${Math.round((-10 * height * value) / largest) / 10}` : "")).join("");
    return Leafsum.html`<path class="negative" d="${strokes(-1)}" stroke-width="${width}"/><path class="positive" d="${strokes(1)}" stroke-width="${width}"/>`;
  };
}
