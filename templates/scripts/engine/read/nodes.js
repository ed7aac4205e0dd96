// needs: engine/read/document
// A file's trees as the engine's flat arrays. Every index is checked, so that no walk can loop.
//   Leafsum.readNodes(trees, features, outputs)   -> the per-node arrays, with `depth`, the largest,
//       and by tree `treeNumber` and `copy`: a tree with vector leaves stands once for each output
//   Leafsum.listOf(parent, key, length)           a list, which must be there
{
  const { demand, limit, refuse } = Leafsum;
  const COLUMNS = ["left_children", "right_children", "split_indices", "split_conditions", "default_left", "sum_hessian", "loss_changes"];
  const finite = (value) => typeof value === "number" && Number.isFinite(Math.fround(value));
  const below = (value, end) => Number.isInteger(value) && value >= 0 && value < end;

  const listOf = (Leafsum.listOf = (parent, key, length) => {
    const list = parent?.[key];
    demand((Array.isArray(list) || ArrayBuffer.isView(list)) && list.length === (length ?? list.length), key);
    return list;
  });

  const categorySets = (tree) => {
    if (!tree.categories_nodes?.length) return new Map();
    const [nodes, codes] = [listOf(tree, "categories_nodes"), listOf(tree, "categories")];
    const [starts, sizes] = ["categories_segments", "categories_sizes"].map((key) => listOf(tree, key, nodes.length));
    let listed = 0;
    demand(codes.every((code) => below(code, 2 ** 24)), "categories");
    const sets = Array.from(nodes, (node, at) => {
      listed += sizes[at];
      demand(below(starts[at], codes.length) && sizes[at] > 0 && Math.max(listed, starts[at] + sizes[at]) <= codes.length, "categories");
      return [node, new Set(Int32Array.from(codes.slice(starts[at], starts[at] + sizes[at])).sort())];
    });
    return new Map(sets);
  };

  // Walks from the root, since pruned nodes stay in the file and look like leaves.
  const addTree = (model, tree, sets, root, copy, copies, features) => {
    const size = tree.left_children.length;
    const [left, right, tested, number, defaultLeft, cover, gain] = COLUMNS.map((key) => listOf(tree, key, size));
    const kinds = tree.split_type === undefined ? null : listOf(tree, "split_type", size);
    const vectors = copies > 1 && listOf(tree, "leaf_weights");
    const depths = new Int32Array(size).fill(-1).fill(0, 0, 1);
    const waiting = [0];
    for (const node of waiting) {
      const at = root + node;
      demand(finite(cover[node]) && finite(gain[node]), "sum_hessian");
      if (cover[node] <= 0 && (left[node] !== -1 || (node && cover[node]))) refuse("no_cover");
      model.cover[at] = cover[node];
      if (left[node] === -1) {
        const value = vectors ? below(right[node], size) && vectors[right[node] * copies + copy] : number[node];
        demand(finite(value), vectors ? "leaf_weights" : "split_conditions");
        model.number[at] = value;
        continue;
      }
      // XGBoost's predictor finds the right child by adding 1 to the left one.
      demand(below(left[node], size - 1) && right[node] === left[node] + 1, "left_children");
      for (const child of [left[node], right[node]]) {
        demand(depths[child] < 0, "left_children");
        depths[child] = depths[node] + 1;
        waiting.push(child);
      }
      if (depths[node] >= model.depth) limit("depth", (model.depth = depths[node] + 1));
      demand(below(tested[node], features), "split_indices");
      demand(below(Number(defaultLeft[node] ?? NaN), 2), "default_left");
      demand(!kinds || below(kinds[node], 2), "split_type");
      if (kinds?.[node]) model.categorySets.set(at, demand(sets.get(node), "categories"));
      else model.number[at] = demand(finite(number[node]), "split_conditions") && number[node];
      model.left[at] = root + left[node];
      model.right[at] = root + right[node];
      model.feature[at] = tested[node];
      model.defaultLeft[at] = defaultLeft[node];
      model.gain[at] = gain[node];
    }
  };

  Leafsum.readNodes = (trees, features, outputs) => {
    const [offsets, treeNumber, copy] = [[0], [], []];
    const copies = trees.map((tree, number) => {
      const size = listOf(tree, "left_children").length;
      const count = Math.max(1, Number(tree.tree_param?.size_leaf_vector ?? 1));
      demand(size && size === Number(tree.tree_param?.num_nodes), "num_nodes");
      demand(tree.id === number, "id");
      demand(count === 1 || count === outputs, "size_leaf_vector");
      if (count > 1 && !tree.sum_hessian) refuse("old_vectors");
      for (let output = 0; output < count; output++) {
        offsets.push(offsets.at(-1) + size);
        treeNumber.push(number);
        copy.push(output);
      }
      limit("trees", copy.length);
      limit("nodes", offsets.at(-1));
      return count;
    });
    const nodes = offsets.at(-1);
    const model = { offsets: Int32Array.from(offsets), treeNumber: Int32Array.from(treeNumber), copy, depth: 0, categorySets: new Map() };
    for (const key of ["left", "right", "feature"]) model[key] = new Int32Array(nodes).fill(-1);
    for (const key of ["number", "cover", "gain"]) model[key] = new Float32Array(nodes);
    model.defaultLeft = new Uint8Array(nodes);
    const sets = trees.map(categorySets);
    treeNumber.forEach((number, at) => addTree(model, trees[number], sets[number], offsets[at], copy[at], copies[number], features));
    return model;
  };
}
