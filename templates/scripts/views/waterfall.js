// Repaints figures/waterfall.html, as render/figures/waterfall.py draws it.
//   Leafsum.paintWaterfall(svg, phrases, {values, contributions, margin, prediction, output}, held)
// The axis also covers `held`. The result is the range that it needs, to pass as the next `held`.
{
  const { t, clip, num } = Leafsum;
  const MOST = 9;
  const LINE = 26;
  const LABEL = 184;

  const barsOf = (phrases, values, parts) => {
    const order = [...phrases.names.keys()];
    let rest = [];
    if (order.length > MOST) {
      rest = order.sort((a, b) => Math.abs(parts[b]) - Math.abs(parts[a])).splice(MOST - 1);
    }
    const bars = order.map((feature) => {
      const [name, whole] = [phrases.names[feature], phrases.value(feature, values[feature])];
      const value = ` = ${clip(whole, 88)}`;
      const label = clip(name, LABEL - 12 - Leafsum.textWidth(value)) + value;
      return { feature, label, title: `${name} = ${whole}`, size: parts[feature] };
    });
    if (rest.length) {
      const label = t("waterfall.others", { count: num(rest.length) });
      bars.push({ label, size: rest.reduce((sum, feature) => sum + parts[feature], 0) });
    }
    return bars;
  };

  Leafsum.paintWaterfall = (svg, phrases, row, held = []) => {
    const { values, contributions, margin, prediction, output } = row;
    const bars = barsOf(phrases, values, contributions);
    const ends = [contributions.at(-1)];
    for (const { size } of bars) ends.push(ends.at(-1) + size);
    const reach = [Math.min(...ends, ...held), Math.max(...ends, ...held)];
    const x = Leafsum.Scale.around(reach, LABEL + 16, 400, 10);

    const total = (key, value, joint) => {
      const shape = `M${x.at(value)} -7l6 7-6 7-6-7z`;
      return { kind: "total", label: t(key), amount: num(value, phrases.decimals), shape, joint };
    };
    const steps = [
      total("waterfall.bias", ends[0], `M${x.at(ends[0])} 7v11`),
      ...bars.map((bar, line) => {
        const [start, end] = [x.at(ends[line]), x.at(ends[line + 1])];
        const neck = (end > start ? Math.max(start, end - 6) : Math.min(start, end + 6)).toFixed(1);
        const shape = `M${start} -8H${neck}L${end} 0L${neck} 8H${start}z`;
        const amount = Leafsum.signed(bar.size, phrases.decimals);
        const kind = { "+": "positive", "−": "negative" }[amount[0]] ?? "zero";
        return { ...bar, kind, amount, shape, joint: `M${end} 0v18` };
      }),
      total("waterfall.margin", margin[output], ""),
    ];
    Leafsum.repeat(svg.querySelector(".steps"), steps, (group, step) => {
      Leafsum.set(group, { class: step.kind, "data-feature": step.feature ?? null });
      Leafsum.fill(group, {
        title: step.title ?? step.label,
        ".label": step.label,
        ".amount": step.amount,
        ".joint": { d: step.joint },
        ".shape": { d: step.shape },
      });
    });

    const ticks = x.ticks(x.ticks(5).some(({ text }) => text.length > 6) ? 2 : 5);
    Leafsum.repeat(svg.querySelector(".ticks"), ticks, (group, { at, text }) => {
      Leafsum.set(group, { transform: `translate(${at} ${6 + LINE * steps.length})` });
      Leafsum.fill(group, { text });
    });
    Leafsum.fill(svg, { ".result .amount": clip(phrases.prediction(prediction, output), 150) });
    return reach;
  };
}
