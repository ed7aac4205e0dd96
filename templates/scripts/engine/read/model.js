// needs: engine/read/features
// A saved model, as the engine takes it. The twin of model/load.py.
//   Leafsum.readModel(document, tasks, allRounds = false)
//     `tasks` gives each objective's {kind, link}. It stops at the best round, if one is recorded.
//     -> what Leafsum.model gives, and {objective, kind, levels, named, savedBy, rounds,
//        totalRounds, bestRound}. Throws a Leafsum.Refusal.
//   Leafsum.importances(model)   {weight, gain, cover, total_gain, total_cover}, as from get_score
{
  const { demand, limit, listOf, refuse } = Leafsum;
  const single = Math.fround;

  // XGBoost saves counts, and short lists of numbers, as text.
  const count = (parent, key, absent) => Number(demand(/^\d{1,15}$/.exec(parent?.[key] ?? absent), key)[0]);
  const listed = (text) => String(text).replace(/^[[(]|,?[\])]$/g, "").split(",", 2000).map((item) => Number(item.trim() || NaN));

  const logit = (score) => {
    const kept = Math.min(Math.max(score, single(1e-6)), single(1 - single(1e-6)));
    return score >= 0 && score <= 1 ? -Math.log(single(single(1 / kept) - 1)) : NaN;
  };
  const TO_MARGIN = { sigmoid: logit, exp: Math.log, expm1: Math.log1p };

  const interceptOf = (text, link, outputs) => {
    const margins = Float32Array.from(listed(text)).map(TO_MARGIN[link] ?? Number);
    demand([1, outputs].includes(margins.length) && margins.every(Number.isFinite), "base_score");
    return margins.length === outputs ? margins : new Float32Array(outputs).fill(margins[0]);
  };

  // The first tree of each round, and then the number of trees.
  const roundStarts = (saved, attributes, info, outputs) => {
    if (saved.iteration_indptr) return Array.from(listOf(saved, "iteration_indptr"));
    // Before 1.6 the size of a forest is not saved, but it leaves two traces.
    const byOutput = info.findIndex((output) => output > 0);
    const byLimit = attributes.best_ntree_limit / (Number(attributes.best_iteration) + 1) || 1;
    const step = outputs * count(saved.gbtree_model_param, "num_parallel_tree", byOutput > 0 ? byOutput : Math.floor(byLimit));
    demand(step > 0, "num_parallel_tree");
    return Array.from({ length: info.length / step + 1 }, (_, round) => round * step);
  };

  // Gauss-Legendre points and weights on [0, 1], for shap.js, by Newton's method.
  const quadrature = (size) => {
    const [points, weights] = [[], []];
    for (let root = 0; root < size; root++) {
      let [x, slope] = [-Math.cos((Math.PI * (root + 0.75)) / (size + 0.5)), 1];
      for (let step = 0; step < 8; step++) {
        let [value, before] = [1, 0];
        for (let n = 1; n <= size; n++) [value, before] = [((2 * n - 1) * x * value - (n - 1) * before) / n, value];
        slope = (size * (x * value - before)) / (x * x - 1);
        x -= value / slope;
      }
      points.push((x + 1) / 2);
      weights.push(1 / ((1 - x * x) * slope * slope));
    }
    return { points, weights };
  };

  const taskOf = (objective, tasks, outputs, version) => {
    const name = objective?.name;
    demand(typeof name === "string", "objective");
    if (!Object.hasOwn(tasks, name)) refuse("objective", { name: name.slice(0, 60) });
    const { kind, link } = tasks[name];
    if (kind === "expectile" && outputs > 1) refuse("expectiles");
    if (kind === "binary" && link === "identity" && version < 1_003_001) refuse("old_logitraw");
    const levels = kind === "quantile" ? listed(objective.quantile_loss_param?.quantile_alpha) : [];
    demand(kind !== "quantile" || (levels.length === outputs && levels.every(Number.isFinite)), "quantile_alpha");
    // XGBoost sorts each row's quantiles, but no version that loads other orders does.
    const sorts = levels.length > 1 && levels.every((level, at) => !at || level >= levels[at - 1]);
    return { objective: name, kind, levels, link: sorts ? "sorted" : link };
  };

  const read = (file, tasks, allRounds) => {
    const { attributes = {}, gradient_booster: booster, learner_model_param: shape } = file.learner;
    if (booster?.name === "gblinear") refuse("linear");
    demand(["gbtree", "dart"].includes(booster?.name), "gradient_booster");
    const saved = (booster.gbtree ?? booster).model;
    const trees = listOf(saved, "trees", count(saved?.gbtree_model_param, "num_trees"));
    if (!trees.length) refuse("no_trees");
    const [major, minor, patch] = listOf(file, "version", 3);
    const version = major * 1e6 + minor * 1e3 + patch;
    const width = count(shape, "num_feature");
    const outputs = Math.max(count(shape, "num_class"), count(shape, "num_target", 1), 1);
    limit("trees", trees.length);
    limit("features", width);
    limit("outputs", outputs);
    demand(width > 0, "num_feature");
    const task = taskOf(file.learner.objective, tasks, outputs, version);

    const info = listOf(saved, "tree_info", trees.length);
    const starts = roundStarts(saved, attributes, info, outputs);
    const rises = (start, at) => Number.isInteger(start) && (at ? start > starts[at - 1] : start === 0);
    demand(starts.every(rises) && starts.at(-1) === trees.length, "iteration_indptr");
    const totalRounds = starts.length - 1;
    const best = count(attributes, "best_iteration", totalRounds - 1) + 1;
    const bestRound = best < totalRounds ? best : null;
    const rounds = allRounds ? totalRounds : (bestRound ?? totalRounds);
    const roundOf = starts.slice(1).flatMap((end, round) => Array(end - starts[round]).fill(round));
    // DART's weights lie beside the trees' container until XGBoost 3.3, and inside it since.
    const holder = saved.weight_drop ? saved : booster;
    const dart = (holder.weight_drop || booster.name === "dart") && listOf(holder, "weight_drop", trees.length);

    const { copy, depth, ...nodes } = Leafsum.readNodes(trees.slice(0, starts[rounds]), width, outputs);
    const treeOutput = Array.from(nodes.treeNumber, (number, at) => info[number] + copy[at]);
    const treeWeight = Float32Array.from(nodes.treeNumber, (number) => (dart ? (dart[number] ?? NaN) : 1));
    demand(info.every(Number.isInteger) && treeOutput.every((output) => output >= 0 && output < outputs), "tree_info");
    demand(treeWeight.every(Number.isFinite), "weight_drop");
    return {
      ...nodes,
      ...task,
      ...quadrature((Math.min(depth, width) >> 1) + 1),
      features: Leafsum.readFeatures(file.learner, saved.cats, nodes, width, version),
      intercept: interceptOf(shape.base_score, task.link, outputs),
      treeOutput: Int32Array.from(treeOutput),
      treeRound: nodes.treeNumber.map((number) => roundOf[number]),
      treeWeight,
      trees: copy.length,
      outputs,
      named: file.learner.feature_names?.length > 0,
      savedBy: [major, minor, patch].map(Number).join("."),
      rounds,
      totalRounds,
      bestRound,
    };
  };

  Leafsum.readModel = (file, tasks, allRounds = false) => {
    try {
      return read(file, tasks, allRounds);
    } catch (error) {
      if (error instanceof TypeError) Leafsum.refuse("malformed"); // a field of the wrong type
      throw error;
    }
  };

  Leafsum.importances = ({ features, offsets, treeNumber, feature, gain, cover }) => {
    const [weight, gains, covers] = [0, 1, 2].map(() => new Float64Array(features.length));
    treeNumber.forEach((number, tree) => {
      if (number === treeNumber[tree - 1]) return; // another copy of a tree with vector leaves
      for (let node = offsets[tree]; node < offsets[tree + 1]; node++) {
        if (feature[node] < 0) continue;
        weight[feature[node]] += 1;
        gains[feature[node]] += gain[node];
        covers[feature[node]] += cover[node];
      }
    });
    const means = (totals) => totals.map((total, at) => total / (weight[at] || 1));
    return { total_gain: gains, gain: means(gains), weight, total_cover: covers, cover: means(covers) };
  };
}
