// needs: views/rows views/tree-layout views/strokes
// One tree, with a row's path lit. `view` is {tree, row, node}: the tree's place in the model, a
// row or null, and the id of a node to unfold, which is the figure's state `node`.
//   Leafsum.tree(given, view, width, title)   its overview, if it is folded, and its picture
//   Leafsum.treeWords(given, view)            [which tree it is, where the row ends]
//   Leafsum.treeTable(given, view)            for a CSV
//   Leafsum.wayTo(model, root, id)            the nodes from the root down to that one
//   Leafsum.unfoldAt(given, view, x)          the changes for a press on the overview
{
  const { html, t, single } = Leafsum;
  const COLUMNS = ["node", "split", "left", "right", "missing", "leaf", "cover", "gain"];
  const pathOf = (model, { tree, row }) => (row ? Leafsum.path(model, tree, row.values) : []);

  // The way down to a node id. If the tree has no such node, it ends at the root.
  const wayTo = (model, root, id) => {
    const way = [root + id];
    for (const level of id ? Leafsum.levels(model, root).reverse() : []) {
      const parent = level.find((node) => model.left[node] === way[0] || model.right[node] === way[0]);
      if (parent !== undefined) way.unshift(parent);
    }
    return way[0] === root ? way : [root];
  };

  Leafsum.wayTo = wayTo;
  Leafsum.hasNode = (model, { tree, node }) => wayTo(model, model.offsets[tree], node).length > 1;

  const leavesOf = ({ left, right }, node) => (left[node] < 0 ? [node] : [left[node], right[node]].flatMap((child) => leavesOf({ left, right }, child)));

  const overview = (model, root, lit, open) => {
    const { left, right, number } = model;
    const [leaves, depth] = [leavesOf(model, root), Leafsum.levels(model, root).length - 1];
    const pitch = 470 / leaves.length;
    const leafX = (index) => Math.round(50 + 10 * pitch * (index + 0.5)) / 10;
    const points = new Map();
    let [edges, passed] = ["", 0];
    const place = (node, down) => {
      const x = left[node] < 0 ? leafX(passed++) : (place(left[node], down + 1) + place(right[node], down + 1)) / 2;
      points.set(node, `${Math.round(10 * x) / 10} ${Math.round(30 + (700 * down) / depth) / 10}`);
      if (left[node] >= 0) edges += `M${[left[node], node, right[node]].map((end) => points.get(end)).join(" ")}`;
      return x;
    };
    place(root, 0);
    const line = (path) => path.map((node, at) => (at ? "L" : "M") + points.get(node)).join("");
    const bars = Leafsum.barStrokes(leaves.map((leaf) => number[leaf]), leafX, 93, 16, Math.min(0.75 * pitch, 8));
    return Leafsum.part("overview", html`<svg viewBox="0 0 480 110" aria-hidden="true" data-drag="leaf"><path class="all" d="${edges}"/>${bars}<path class="open" d="${line(open)}"/><path class="lit" d="${line(lit)}"/></svg>`);
  };

  Leafsum.unfoldAt = ({ model }, { tree }, x) => {
    const leaves = leavesOf(model, model.offsets[tree]);
    const index = Math.max(0, Math.min(Math.floor(((x - 5) * leaves.length) / 470), leaves.length - 1));
    return { node: leaves[index] - model.offsets[tree] };
  };

  // A node that was unfolded stays focusable, so that the keyboard keeps its place.
  const drawn = (box) => {
    const pressable = box.folded || box.choosable;
    const button = pressable && html` role="button" aria-description="${t(box.folded ? "tree.unfold" : "tree.choose", { node: box.id, test: box.title })}" ${Leafsum.sets({ node: box.id })}`;
    const focus = (pressable || box.reached) && html` tabindex="${pressable ? 0 : -1}"`;
    return html`<g class="node ${box.kind}${box.chosen && " chosen"}" data-node="${box.id}"${focus}${button}><title>${box.title}</title>${box.edge && html`<path class="edge" d="${box.edge}"/>`}
      <g transform="translate(${box.x} ${box.y})">${box.answer && html`<text class="answer" y="-5">${box.answer}</text>`}<rect class="frame" x="${-box.width / 2}" width="${box.width}" height="${box.height}" rx="6"/>${box.lines.map(
        ({ kind, text, y, size }) => html`<text class="${kind}" y="${y}" font-size="${size}">${text}</text>`,
      )}<g class="badge" transform="translate(0 ${box.height})"><rect x="-16" y="-8" width="32" height="16" rx="8"/><text y="4">${box.id}</text></g></g></g>`;
  };

  Leafsum.tree = ({ model, phrases, counts, countText, choosable }, view, room, title) => {
    const root = model.offsets[view.tree];
    const [path, opened] = [pathOf(model, view), wayTo(model, root, view.node ?? 0)];
    const lay = (width) => Leafsum.treeBoxes(phrases, { tree: view.tree, path, values: view.row?.values, counts, countText, opened }, width);
    // It takes more than the usual width only to show more.
    let width = Math.min(room, 480);
    let boxes = lay(width);
    const hidden = (all) => all.filter(({ folded, lines }) => folded || lines.some(({ text }) => text.includes("…"))).length;
    if (room > width && hidden(boxes) && hidden(lay(room)) < hidden(boxes)) [width, boxes] = [room, lay(room)];
    for (const box of boxes) Object.assign(box, { choosable, chosen: choosable && box.node === opened.at(-1), reached: opened.length > 1 && opened.includes(box.node) });

    const height = Math.max(...boxes.map((box) => box.y + box.height)) + 12;
    const picture = Leafsum.chart({ width, height, kind: "tree", title }, html`<g class="nodes">${boxes.map(drawn)}</g>`);
    if (!boxes.some((box) => box.folded)) return picture;
    const back = opened.length > 1 && html`<button type="button" class="back" ${Leafsum.sets({ node: null })}>${t("tree.back")}</button>`;
    const open = wayTo(model, root, boxes.at(-1).id).slice(0, -1);
    return html`<div class="controls overview">${overview(model, root, path, open)}<div class="hint">${t("tree.overview")} ${back}</div></div>${picture}`;
  };

  Leafsum.treeWords = ({ model, phrases }, view) => {
    const { tree, row } = view;
    const facts = { tree: phrases.tree(tree), round: model.treeRound[tree], output: phrases.outputs[model.treeOutput[tree]] };
    const about = t(model.outputs > 1 ? "tree.about_output" : "tree.about", facts);
    if (!row) return [about, ""];
    const leaf = pathOf(model, view).at(-1);
    const value = Leafsum.signed(Math.fround(model.number[leaf] * model.treeWeight[tree]), phrases.decimals + 1);
    const key = row.edited || row.number === null ? "tree.outcome_edited" : "tree.outcome";
    return [about, t(key, { row: row.number, leaf: leaf - model.offsets[tree], value })];
  };

  Leafsum.treeTable = ({ model, phrases, counts, countText }, view) => {
    const { tree, row } = view;
    const [root, path] = [model.offsets[tree], pathOf(model, view)];
    const record = (node) => {
      const cover = single(model.cover[node]);
      if (model.left[node] < 0) return [null, null, null, null, single(model.number[node]), cover, null];
      const [left, right] = [model.left[node] - root, model.right[node] - root];
      const split = `${phrases.names[model.feature[node]]} ${phrases.test(node, phrases.holds(node, model.left[node]))}`;
      return [split, left, right, model.defaultLeft[node] ? left : right, null, cover, single(model.gain[node])];
    };
    // Each is a column's title, and its cell for a node.
    const before = [[t("phrases.tree"), () => phrases.tree(tree)], model.outputs > 1 && [t("explorer.output"), () => phrases.outputs[model.treeOutput[tree]]]];
    const after = [
      model.treeWeight[tree] !== 1 && [t("tree.column_weight"), () => single(model.treeWeight[tree])],
      counts && [t("tree.column_rows"), (node) => countText?.(counts[node]) ?? counts[node]],
      row && [t("tree.column_path", { subject: phrases.subject(row) }), (node) => Number(path.includes(node))],
    ];
    const [titles, cells] = [(columns) => columns.filter(Boolean).map(([title]) => title), (columns, node) => columns.filter(Boolean).map(([, cell]) => cell(node))];
    const nodes = Leafsum.levels(model, root).flat().sort((a, b) => a - b);
    return [
      [...titles(before), ...COLUMNS.map((column) => t(`tree.column_${column}`)), ...titles(after)],
      ...nodes.map((node) => [...cells(before, node), node - root, ...record(node), ...cells(after, node)]),
    ];
  };
}
