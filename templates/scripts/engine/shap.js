// Exact TreeSHAP, as pred_contribs.
//   Leafsum.contributions(model, values, output = 0, start = model.intercept)
//     -> one number for each feature, then the bias
//
// Let each feature be known with probability t. A leaf is then reached with a probability that has
// one factor for each feature on its path: t * follows + (1 - t) * share, where `follows` is 1 if
// the row passes that feature's tests, and `share` is the part of the cover that passes them.
// A Shapley value integrates, over t, the derivative with respect to one feature's probability.
// Quadrature does that exactly and, unlike the classic recurrence, keeps its digits in deep trees.
{
  Leafsum.contributions = (model, values, output = 0, start = model.intercept) => {
    const { left, right, feature, cover, number, points, weights } = model;
    const width = model.features.length;
    const size = points.length;
    const result = new Float64Array(width + 1);
    // Behind a pipeline, the model's own columns play, and their features get the credit.
    const player = model.derived ?? feature;
    const players = model.derived?.reduce((most, each) => Math.max(most, each + 1), 0) ?? width;
    const follows = new Float64Array(players).fill(1);
    const share = new Float64Array(players).fill(1);
    // For each depth and point: the chance of arriving, and the leaves below weighted by theirs.
    const chances = [new Float64Array(size).fill(1)];
    const sums = [new Float64Array(size)];

    const visit = (node, depth, weight) => {
      const chance = chances[depth];
      const sum = sums[depth];
      if (left[node] < 0) {
        for (let k = 0; k < size; k++) sum[k] = chance[k] * number[node] * weight;
        return number[node] * weight;
      }
      const next = (chances[depth + 1] ??= new Float64Array(size));
      const below = (sums[depth + 1] ??= new Float64Array(size));
      const tested = player[node];
      const followed = follows[tested];
      const shared = share[tested];
      const taken = Leafsum.goesLeft(model, node, values) ? left[node] : right[node];
      let mean = 0;
      for (let k = 0; k < size; k++) sum[k] = 0;
      for (let side = 0; side < 2; side++) {
        const child = side ? right[node] : left[node];
        const part = cover[node] > 0 ? cover[child] / cover[node] : 0.5;
        const one = (follows[tested] = child === taken ? followed : 0);
        const zero = (share[tested] = shared * part);
        if (one === 0 && zero === 0) continue;
        for (let k = 0; k < size; k++) {
          const t = points[k];
          next[k] = (chance[k] * (zero + t * (one - zero))) / (shared + t * (followed - shared));
        }
        mean += part * visit(child, depth + 1, weight);
        for (let k = 0; k < size; k++) {
          const t = points[k];
          // A feature tested again replaces its earlier factor, so that one's credit is taken back.
          const slope =
            (one - zero) / (zero + t * (one - zero)) -
            (followed - shared) / (shared + t * (followed - shared));
          result[feature[node]] += weights[k] * below[k] * slope;
          sum[k] += below[k];
        }
      }
      follows[tested] = followed;
      share[tested] = shared;
      return mean;
    };

    let bias = start[output];
    for (let tree = 0; tree < model.trees; tree++) {
      if (model.treeOutput[tree] !== output) continue;
      bias += visit(model.offsets[tree], 0, model.treeWeight[tree]);
    }
    result[width] = bias;
    return result;
  };
}
