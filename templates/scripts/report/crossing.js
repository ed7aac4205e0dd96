// For each feature, the nearest value that alone takes a row's prediction across a cut-off.
//   const domain = Leafsum.domain(model, feature, column)   the values that it may take; `column` is
//       the rows' values, or null
//   Leafsum.crossings(model, {values, start, result}, isAbove, features, domainOf)
//     -> [{feature, value, prediction, others}], without the features that cannot cross.
// A number moves as little as it can, or as near the median if it was missing. A category becomes the
// commonest that crosses, or the nearest if they are ranges, and `others` are the rest that do. A blank is
// the last resort.
{
  const single = Math.fround;
  const MOST_DECIMALS = 6;
  const bits = new DataView(new ArrayBuffer(4));

  const floatBelow = (value) => {
    if (!value) return -(2 ** -149);
    bits.setFloat32(0, value);
    bits.setInt32(0, bits.getInt32(0) - Math.sign(value));
    return bits.getFloat32(0);
  };

  // `from(cut)` is the least value of this kind at or above a threshold, and `below(cut)` the largest under it.
  const gridOf = (values) => {
    const units = Array.from({ length: MOST_DECIMALS + 1 }, (_, decimals) => 10 ** decimals);
    const unit = units.find((each) => values.every((value) => single(Math.round(value * each) / each) === value));
    if (!unit) return { from: (cut) => cut, below: floatBelow };
    const near = (cut) => [-1, 0, 1].map((step) => single((Math.round(cut * unit) + step) / unit));
    return { from: (cut) => near(cut).find((value) => value >= cut), below: (cut) => near(cut).findLast((value) => value < cut) ?? floatBelow(cut) };
  };

  // Each category's place, if all are ranges such as [30, 40), which binning makes.
  const placesOf = (categories) => {
    const starts = categories?.map((name) => Number(/^[[(](.+), .+[\])]$/.exec(name)?.[1].replace("inf", "Infinity")));
    return starts?.length && !starts.some(Number.isNaN) ? starts.map((start) => starts.filter((other) => other < start).length) : null;
  };

  const codesOf = ({ codes, places }, own) => {
    const distance = (code) => Math.abs(places[code] - places[own]);
    return places && own in places ? codes.toSorted((a, b) => distance(a) - distance(b)) : codes;
  };

  // Without rows, the thresholds tell the kind of number, and nothing limits its range.
  Leafsum.domain = (model, feature, column) => {
    const { categorical, categories, apart, apart_held: held } = model.features[feature];
    const blank = Boolean(column?.includes(NaN));
    if (categorical) {
      const counts = new Map(column ? [] : categories?.map((_, code) => [code, 0]));
      for (const code of column ?? []) if (code >= 0) counts.set(code, (counts.get(code) ?? 0) + 1);
      return { blank, places: placesOf(categories), codes: [...counts.keys()].sort((a, b) => counts.get(b) - counts.get(a) || a - b) };
    }
    const known = Float32Array.from(column ?? Leafsum.thresholds(model)[feature]).filter(Number.isFinite).sort();
    const [low, high] = column ? [known[0], known.at(-1)] : [-Infinity, Infinity];
    return { blank, low, high, median: known[known.length >> 1] ?? 0, apart: apart ?? NaN, apartHeld: held, ...gridOf(known) };
  };

  // The least margin that counts as above.
  const boundaryOf = (model, isAbove) => {
    let [low, high] = [-1e38, 1e38];
    for (let step = 0; step < 180; step++) {
      const middle = (low + high) / 2;
      if (isAbove(Leafsum.link(model.link, [middle])[0])) high = middle;
      else low = middle;
    }
    return high;
  };

  // For each feature, where it first meets the row's path in each tree. Only there can it turn the row.
  const meetingsOf = (model, values) => {
    const meetings = new Map();
    for (let tree = 0; tree < model.trees; tree++) {
      const path = Leafsum.path(model, tree, values);
      const leaf = path.pop();
      for (const node of path) {
        const own = meetings.get(model.feature[node]) ?? meetings.set(model.feature[node], []).get(model.feature[node]);
        if (own.at(-1)?.tree !== tree) own.push({ tree, node, leaf });
      }
    }
    return meetings;
  };

  const changeOf = (model, meetings, values) =>
    meetings.reduce((sum, { tree, node, leaf }) => {
      let at = node;
      while (model.left[at] >= 0) at = Leafsum.goesLeft(model, at, values) ? model.left[at] : model.right[at];
      return sum + model.treeWeight[tree] * (model.number[at] - model.number[leaf]);
    }, 0);

  // In each interval that may cross, its value nearest to `origin`. A pipeline may treat one value
  // apart from its interval, so that one and its neighbours are tried as well.
  const numbersOf = (domain, cuts, intervals, origin) => {
    const { low, high, from, below, apart, apartHeld } = domain;
    const nearest = (at) => {
      const [first, last] = [at ? from(cuts[at - 1]) : -Infinity, at < cuts.length ? below(cuts[at]) : Infinity];
      const [least, most] = [Math.max(first, low), Math.min(last, high)];
      return least <= most ? Math.max(least, Math.min(origin, most)) : NaN;
    };
    const around = Number.isNaN(apart) ? [] : [below(apart), from(-floatBelow(-apart)), ...(apartHeld ? [apart] : [])];
    const inRange = [...intervals.map(nearest).filter((value) => value !== apart), ...around].filter((value) => value >= low && value <= high);
    return inRange.sort((a, b) => Math.abs(a - origin) - Math.abs(b - origin));
  };

  Leafsum.crossings = (model, { values, start, result }, isAbove, features, domainOf) => {
    const [side, edited] = [isAbove(result.prediction[0]), Float32Array.from(values)];
    const [profiles, meetings] = [Leafsum.profiles(model, values, 0), meetingsOf(model, values)];
    const gap = boundaryOf(model, isAbove) - result.margin[0];
    // Changes are sums in float64. Within float32's rounding of the cut-off, a whole prediction decides.
    const largest = result.running.reduce((most, margin) => Math.max(most, Math.abs(margin)), Math.abs(start[0]));
    const slack = (change) => (model.trees + 2) * 2 ** -22 * (1 + largest + Math.abs(change));
    const beyond = (change) => (side ? gap - change : change - gap);
    const withValue = (feature, value, compute) => {
      edited[feature] = value;
      const found = compute();
      edited[feature] = values[feature];
      return found;
    };
    const predicted = (feature, value) => withValue(feature, value, () => Leafsum.predict(model, edited, start).prediction[0]);

    return features.filter((feature) => meetings.has(feature)).flatMap((feature) => {
      const crosses = (value) => {
        const change = withValue(feature, value, () => changeOf(model, meetings.get(feature), edited));
        return Math.abs(beyond(change)) > slack(change) ? beyond(change) > 0 : isAbove(predicted(feature, value)) !== side;
      };
      const { categorical, apart } = model.features[feature];
      const profile = profiles[feature];
      const intervals = [...profile.keys()].filter((at) => beyond(profile[at]) > -slack(profile[at]));
      let found = [];
      if (categorical) found = codesOf(domainOf(feature), values[feature]).filter(crosses);
      else if (intervals.length || Number.isFinite(apart)) {
        const domain = domainOf(feature);
        const origin = Number.isNaN(values[feature]) ? domain.median : values[feature];
        found = [numbersOf(domain, Leafsum.thresholds(model)[feature], intervals, origin).find(crosses)].filter(Number.isFinite);
      }
      if (!found.length && crosses(NaN) && domainOf(feature).blank) found = [NaN];
      return found.slice(0, 1).map((value) => ({ feature, value, prediction: predicted(feature, value), others: found.slice(1) }));
    });
  };
}
