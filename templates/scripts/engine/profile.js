// How one output's margin would change if one numeric feature alone took another value.
//   Leafsum.thresholds(model)[feature]                 distinct and ascending
//   Leafsum.profiles(model, values, output)[feature]   the change below the first threshold, then
//                                                      from each threshold up to the next
{
  const indexes = new WeakMap();

  const indexOf = (model) => {
    if (!indexes.has(model)) {
      const splits = model.features.map(() => []);
      model.feature.forEach((feature, node) => {
        if (feature >= 0 && !model.features[feature].categorical) splits[feature].push(node);
      });
      // For each split, how many of its feature's intervals go left.
      const rank = new Int32Array(model.feature.length);
      const thresholds = splits.map((nodes) => {
        const cuts = [];
        for (const node of nodes.sort((a, b) => model.number[a] - model.number[b])) {
          // A split that asks only whether a value is missing sends every interval left.
          const finite = model.number[node] < Infinity;
          if (finite && cuts.at(-1) !== model.number[node]) cuts.push(model.number[node]);
          rank[node] = cuts.length + (finite ? 0 : 1);
        }
        return cuts;
      });
      indexes.set(model, { rank, thresholds });
    }
    return indexes.get(model);
  };

  Leafsum.thresholds = (model) => indexOf(model).thresholds;

  Leafsum.profiles = (model, values, output) => {
    const { left, right, feature, number } = model;
    const { rank, thresholds } = indexOf(model);
    const steps = thresholds.map((cuts) => new Float64Array(cuts.length + 2));

    const spread = (node, free, low, high, weight, reached) => {
      while (left[node] >= 0 && feature[node] !== free) {
        node = Leafsum.goesLeft(model, node, values) ? left[node] : right[node];
      }
      if (left[node] < 0) {
        steps[free][low] += weight * (number[node] - reached);
        steps[free][high] -= weight * (number[node] - reached);
        return;
      }
      const cut = rank[node];
      if (low < cut) spread(left[node], free, low, Math.min(cut, high), weight, reached);
      if (cut < high) spread(right[node], free, Math.max(cut, low), high, weight, reached);
    };

    // Only a feature that the row's path tests can lead it to another leaf.
    const lastTree = new Int32Array(steps.length).fill(-1);
    for (let tree = 0; tree < model.trees; tree++) {
      if (model.treeOutput[tree] !== output) continue;
      const path = Leafsum.path(model, tree, values);
      const reached = number[path.pop()];
      for (const node of path) {
        const free = feature[node];
        if (lastTree[free] === tree || !rank[node]) continue;
        lastTree[free] = tree;
        spread(node, free, 0, thresholds[free].length + 1, model.treeWeight[tree], reached);
      }
    }
    return steps.map((changes) => {
      for (let at = 1; at < changes.length; at++) changes[at] += changes[at - 1];
      return changes.subarray(0, -1);
    });
  };
}
