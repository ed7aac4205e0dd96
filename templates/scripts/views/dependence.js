// needs: views/points
// One feature's contribution against its value, as a chart.
//   Leafsum.dependenceDots(phrases, {feature, output, values, heights, strongest, partner, others}, width)
//       `others` are the rows' values of the feature `partner`, which colour the dots
//   Leafsum.dependenceBins(phrases, {feature, output, starts, rows, heights}, width)   as analysis's Trend
{
  const { html, t, exact, Scale, textWidth, widest } = Leafsum;
  const CATEGORIES = 12; // that get a place of their own
  const PLOT = 160;
  const MISSING_ROOM = 60;

  // Even, and the same each time.
  const jitter = (row) => ((row * 0.618034) % 1) * 2 - 1;

  const commonest = (values, most) => {
    const groups = Map.groupBy(values.filter((value) => !Number.isNaN(value)), (value) => value);
    return [...groups.keys()].sort((a, b) => groups.get(b).length - groups.get(a).length).slice(0, most);
  };

  // The shade of each of a partner's values, and the shades' names. Numbers go by thirds.
  const shadesOf = (phrases, partner, values) => {
    if (phrases.model.features[partner].categorical) {
      const common = commonest(values, 3);
      const named = common.map((code, at) => [["high", "low", "other"][at], phrases.value(partner, code, 130)]);
      return { names: [...named, ["middle", t("dependence.others")]], of: (value) => named[common.indexOf(value)]?.[0] ?? "middle" };
    }
    const [lower, upper] = Leafsum.thirds(values);
    return {
      names: [["low", `≤ ${exact(lower)}`], ["middle", t("dependence.middle", { low: exact(lower), high: exact(upper) })], ["high", `> ${exact(upper)}`], ["other", t("phrases.missing")]],
      of: (value) => Leafsum.shadeOf(value, [lower, upper]),
    };
  };

  // Equal places, with names that slant if they must.
  const slots = (names, peers, left, width) => {
    const step = (width - left) / names.length;
    const at = (slot) => Math.round(left + step * (slot + 0.5));
    if (widest(names) + 6 <= step) return { at, step, height: 26, draw: (bottom) => Leafsum.xAxis(names.map((text, slot) => ({ at: at(slot), text })), bottom) };
    const texts = names.map((name, slot) => peers ? Leafsum.shorten(name, peers, Math.min(120, 1.45 * at(slot))) : name);
    const draw = (bottom) => html`<g class="slanted">${texts.map((text, slot) => html`<text transform="translate(${at(slot) + 3} ${bottom + 11}) rotate(-42)">${text}</text>`)}</g>`;
    return { at, step, draw, height: Math.round(20 + 0.62 * widest(texts)) };
  };

  const categoryAxis = (phrases, { feature, values }, left, width) => {
    const common = commonest(values, CATEGORIES).sort((a, b) => a - b);
    const placeOf = (value) => (common.includes(value) || Number.isNaN(value) ? value : -1);
    const places = [...common, ...[-1, NaN].filter((rest) => values.some((value) => Object.is(placeOf(value), rest)))];
    const names = places.map((code) => (code < 0 ? t("dependence.others") : phrases.value(feature, code)));
    const axis = slots(names, names, left, width);
    const slot = new Map(places.map((code, index) => [code, index]));
    return { ...axis, place: (row) => axis.at(slot.get(placeOf(values[row]))) + jitter(row) * Math.min(14, axis.step / 3) };
  };

  const numberAxis = (phrases, { feature, values, strongest }, left, width) => {
    const [known, cuts] = [values.filter(Number.isFinite), Leafsum.thresholds(phrases.model)[feature]];
    const absent = known.length < values.length;
    const { low, high } = Scale.around(known.length ? known : [0, ...cuts], 0, 1, 10);
    const overhang = widest(new Scale(low, high, 0, 1).ticks().map(({ text }) => text)) >> 1;
    const x = new Scale(low, high, left + 6, width - 4 - overhang - MISSING_ROOM * absent);
    const ticks = [...x.fittingTicks(), ...(absent ? [{ at: width - 28, text: t("phrases.missing") }] : [])];
    const lines = (own, bottom, length) => [...new Set(own.filter((cut) => cut >= low && cut <= high).map((cut) => Math.round(x.at(cut))))].map((at) => `M${at} ${bottom}v-${length}`).join("");
    return {
      height: 26,
      place: (row) => (Number.isFinite(values[row]) ? x.at(values[row]) : width - 28 + 12 * jitter(row)),
      draw: (bottom) => html`${Leafsum.xAxis(ticks, bottom)}<path class="rug" d="${lines(cuts, bottom, 6)}"/><path class="strongest" d="${lines(strongest, bottom, PLOT + 8)}"/>`,
    };
  };

  // `across(left)` makes the horizontal axis, and `marks(axis, y)` what stands on it.
  const panel = (phrases, { feature, heights, output }, width, key, across, marks) => {
    const top = 32 + (key?.height ?? 0);
    const y = Scale.around([0, ...heights], top + PLOT, top);
    const left = 26 + Math.max(20, widest(y.ticks(5).map(({ text }) => text)));
    const [axis, bottom, name] = [across(left), top + PLOT + 8, phrases.names[feature]];
    const { outputs } = phrases;
    const title = outputs.length > 1 ? t("dependence.to", { name: Leafsum.shorten(outputs[output], outputs, PLOT - 70) }) : t("dependence.contribution");
    return Leafsum.chart({ width, height: bottom + axis.height, kind: "dotted dependence" }, html`<title>${t("dependence.of", { name })}</title>
      <text y="16" class="heading">${Leafsum.shorten(name, phrases.names, width / 1.15)}</text>${key?.markup}
      <text class="lead" transform="translate(12 ${top + PLOT / 2}) rotate(-90)" text-anchor="middle">${title}</text>
      ${Leafsum.yAxis(y.ticks(5), left, width - left)}<path class="zero" d="M${left} ${y.at(0)}H${width}"/>${axis.draw(bottom)}${marks(axis, y)}`);
  };

  const keyOf = (phrases, partner, names, width) => {
    const lead = t("dependence.by", { name: Leafsum.shorten(phrases.names[partner], phrases.names, width - 90) });
    const entries = names.map(([shade, name]) => [html`<path class="dots key ${shade}" d="M0 0h.1"/>`, name]);
    const { markup, height } = Leafsum.legend(entries, { y: 52, width });
    return { markup: html`<text class="lead" y="34">${lead}</text>${markup}`, height: height + 18 };
  };

  Leafsum.dependenceDots = (phrases, dots, width) => {
    const { feature, heights, partner, others } = dots;
    const shades = others && shadesOf(phrases, partner, others);
    const clouds = Map.groupBy(heights.keys(), (row) => (shades ? shades.of(others[row]) : "middle"));
    const key = shades && keyOf(phrases, partner, shades.names.filter(([shade]) => clouds.has(shade)), width);
    const across = (left) => (phrases.model.features[feature].categorical ? categoryAxis : numberAxis)(phrases, dots, left, width);
    // The smaller clouds lie on top.
    const marks = (axis, y) => [...clouds].sort(([, a], [, b]) => b.length - a.length).map(([shade, rows]) => {
      const places = rows.map((row) => [axis.place(row), y.at(heights[row])]);
      return html`<path class="dots ${shade}" d="${Leafsum.cloud(places)}"/>`;
    });
    return panel(phrases, dots, width, key, across, marks);
  };

  Leafsum.binNames = (phrases, { feature, starts }) =>
    Array.from(starts, (start, bin) => {
      if (Number.isNaN(start)) return t("phrases.missing");
      if (phrases.model.features[feature].categorical) return start < 0 ? t("dependence.others") : phrases.value(feature, start);
      if (start > -Infinity) return `≥ ${exact(start)}`;
      return Number.isFinite(starts[bin + 1]) ? `< ${exact(starts[bin + 1])}` : t("dependence.any");
    });

  Leafsum.dependenceBins = (phrases, bins, width) => {
    const names = Leafsum.binNames(phrases, bins);
    const peers = phrases.model.features[bins.feature].categorical && names;
    const across = (left) => slots(names, peers, peers ? left : Math.max(left, 0.7 * textWidth(names[0] ?? "")), width);
    const marks = ({ at, step }, y) => Array.from(bins.heights, (mean, bin) => {
      const half = Math.min(Math.floor(0.4 * step), 24);
      const said = t("dependence.bin", { name: names[bin], count: Leafsum.num(bins.rows[bin]), mean: Leafsum.signed(mean, phrases.decimals) });
      return html`<path class="bar ${mean < 0 ? "negative" : "positive"}" d="M${at(bin) - half} ${y.at(0)}V${y.at(mean)}h${2 * half}V${y.at(0)}z"><title>${said}</title></path>`;
    });
    return panel(phrases, bins, width, null, across, marks);
  };
}
