// A prediction, rounded at each step as XGBoost rounds it. NaN is a missing value.
//   Leafsum.path(model, tree, values)   positions of the nodes from the root to the leaf
//   Leafsum.link(name, margins)         what Booster.predict returns
//   Leafsum.predict(model, values, start = model.intercept)
//     -> {leaves, leafValues, running} by tree, and {margin, prediction} by output.
//        Leaves are node ids. `running` is the margin of the tree's output once it is added.
{
  const single = Math.fround;

  Leafsum.goesLeft = (model, node, values) => {
    const feature = model.feature[node];
    const value = single(values[feature]);
    if (Number.isNaN(value)) return model.defaultLeft[node] === 1;
    if (value === model.features[feature].apart) return model.apartLeft[node] === 1;
    if (!model.features[feature].categorical) return value < model.number[node];
    return value < 0 || !model.categorySets.get(node).has(Math.trunc(value));
  };

  Leafsum.path = (model, tree, values) => {
    let node = model.offsets[tree];
    const path = [node];
    while (model.left[node] >= 0) {
      node = Leafsum.goesLeft(model, node, values) ? model.left[node] : model.right[node];
      path.push(node);
    }
    return path;
  };

  const links = {
    identity: (margin) => margin,
    sigmoid: (margin) =>
      margin.map((x) => 1 / single(1 + single(Math.exp(Math.min(-x, single(88.7)))))),
    exp: (margin) => margin.map(Math.exp),
    // XGBoost keeps it above -1, and finite.
    expm1: (margin) => margin.map((x) => Math.min(Math.max(Math.expm1(x), 2 ** -24 - 1), 3.4028234e38)),
    softmax: (margin) => {
      const largest = Math.max(...margin);
      const powers = margin.map((x) => Math.exp(single(x - largest)));
      const total = single(powers.reduce((sum, x) => sum + x));
      return powers.map((x) => x / total);
    },
    argmax: (margin) => Float32Array.of(margin.indexOf(Math.max(...margin))),
    step: (margin) => margin.map((x) => x > 0),
    sorted: (margin) => margin.sort(),
  };

  Leafsum.link = (name, margins) => links[name](Float32Array.from(margins));

  Leafsum.predict = (model, values, start = model.intercept) => {
    const leaves = new Int32Array(model.trees);
    const leafValues = new Float32Array(model.trees);
    const running = new Float32Array(model.trees);
    const margin = Float32Array.from(start);
    for (let tree = 0; tree < model.trees; tree++) {
      const leaf = Leafsum.path(model, tree, values).pop();
      const output = model.treeOutput[tree];
      leaves[tree] = leaf - model.offsets[tree];
      leafValues[tree] = model.number[leaf] * model.treeWeight[tree];
      margin[output] += leafValues[tree];
      running[tree] = margin[output];
    }
    return { leaves, leafValues, running, margin, prediction: Leafsum.link(model.link, margin) };
  };
}
