// needs: views/rows
// What the charts of contributions share. Their data is a model as for rows.js, `points` from
// figures/live/features.py (or a payload's name), and optionally the first `output` shown.
//   Leafsum.plotted(data)   `given`, whose `points` also has valuesOf(feature) and
//       heightsOf(output, feature), by sampled row
//   Leafsum.thirds(values)   [lower, upper]: low values reach the first, and high ones pass the second
//   Leafsum.cloud(places)    a path with a dot at each distinct [x, y]
{
  Leafsum.plotted = (data) => {
    const points = typeof data.points === "string" ? Leafsum.data(data.points) : data.points;
    const { features, columns, numbers } = points;
    const line = (array, at) => array.subarray(at * numbers.length, (at + 1) * numbers.length);
    const valuesOf = (feature) => line(points.values, columns.indexOf(feature));
    const heightsOf = (output, feature) => line(points.contributions, output * features.length + features.indexOf(feature));
    return { ...Leafsum.opened(data), points: { ...points, valuesOf, heightsOf } };
  };

  // The largest value is always high, even if most rows have it.
  Leafsum.thirds = (values) => {
    const known = values.filter((value) => !Number.isNaN(value)).sort();
    const belowTop = known.findLast((value) => value < known.at(-1)) ?? known[0];
    return [1, 2].map((third) => Math.min(known[Math.floor((third * known.length) / 3)], belowTop));
  };

  Leafsum.shadeOf = (value, [lower, upper]) => (value <= lower ? "low" : value <= upper ? "middle" : value > upper ? "high" : "other");

  // In a PDF, a line of no length has no square cap, and its dot would vanish.
  Leafsum.cloud = (places) => [...new Set(places.map(([x, y]) => `M${Math.round(x)} ${Math.round(y)}h.1`))].join("");
}
