// needs: views/phrases
// Where a tree's boxes go, and what they say.
//   Leafsum.levels(model, top)   the nodes at and below `top`, level by level
//   Leafsum.treeBoxes(phrases, {tree, path, values, counts, opened}, width)
//   Leafsum.wholeWidth(model, tree)   the least width at which it is not folded
// A tree too wide to draw is folded to one branch. `opened` is the way from the root to a node
// that it must then show.
{
  const { t, short, rough, num, textWidth, widest, wrap, lines } = Leafsum;
  const SLOT = 60; // the least width of a leaf; a split needs two
  const SMALL = 11 / 13;
  const LINE = 15;
  const GAP = 46;

  const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
  const children = ({ left, right }, node) => (left[node] < 0 ? [] : [left[node], right[node]]);

  Leafsum.levels = (model, top) => {
    const found = [];
    for (let level = [top]; level.length; level = level.flatMap((node) => children(model, node))) {
      found.push(level);
    }
    return found;
  };

  // Below what was opened, the row's values lead the way, or else the larger cover.
  const spineOf = (model, opened, values) => {
    const spine = [...opened];
    for (let node = spine.at(-1); model.left[node] >= 0; node = spine.at(-1)) {
      const [left, right] = children(model, node);
      const heavier = model.cover[left] >= model.cover[right];
      spine.push((values ? Leafsum.goesLeft(model, node, values) : heavier) ? left : right);
    }
    return spine;
  };

  const question = (phrases, node, width) => {
    const name = phrases.names[phrases.model.feature[node]];
    const test = phrases.test(node, true, 2.2 * width, width - 30);
    if (textWidth(`${name} ${test}`) <= width) return [`${name} ${test}`];
    // A line may break between categories, or after a number or a word, but not after a sign.
    const tests = wrap(test.split(phrases.model.categorySets.has(node) ? /(?<=,) / : /(?<=[\p{L}\d]) /u), " ", width);
    return [...Leafsum.fitted(name, phrases.names, width, 3), ...tests];
  };

  const linesOf = (phrases, { tree, path, values, counts, countText = num }, node, folded, width) => {
    const { model } = phrases;
    const notes = [t("tree.cover", { value: rough(model.cover[node], 3) })];
    const last = [];
    let main;
    if (model.left[node] < 0) {
      main = [short(model.number[node], width > 70 ? 5 : 3)];
      const weight = model.treeWeight[tree];
      if (weight !== 1) notes.unshift(t("tree.weight", { value: short(weight, 3) }));
    } else {
      main = question(phrases, node, width);
      notes.push(t("tree.gain", { value: rough(model.gain[node], 3) }));
      if (path.includes(node)) {
        const feature = model.feature[node];
        const said = t("tree.row_has", { value: phrases.value(feature, values[feature], width / SMALL) });
        last.push(...lines(said, width / SMALL).map((text) => ["own", text]));
      }
      if (folded) {
        const leaves = (Leafsum.levels(model, node).flat().length + 1) / 2;
        last.push(["more", t("tree.folded", { count: num(leaves) })]);
      }
    }
    if (counts) notes.push(t("tree.rows", { count: countText(counts[node]) }));
    // A note may shrink a little, and is otherwise parted from its number.
    const noted = wrap(notes, " · ", width / SMALL).flatMap((text) => (textWidth(text) > (13 * width) / 9 ? text.split(" ") : text));
    return [...main.map((text) => ["main", text]), ...noted.map((text) => ["note", text]), ...last].map(([kind, text], index) => {
      const size = Math.min(kind === "main" && width > 66 ? 13 : 11, (13 * width) / textWidth(text));
      return { kind, text, y: 18 + LINE * index, size: Math.floor(size * 2) / 2 };
    });
  };

  const boxOf = (phrases, view, node, folded, x, y, width, above) => {
    const { model } = phrases;
    const box = { node, id: node - model.offsets[view.tree], folded, x, y, width };
    if (model.left[node] >= 0) {
      box.kind = folded ? "folded" : "split";
      box.title = `${phrases.names[model.feature[node]]} ${phrases.test(node)}`;
    } else {
      box.kind = model.number[node] < 0 ? "negative" : "positive";
      box.title = Leafsum.exact(model.number[node]);
    }
    if (width < 70) box.kind += " narrow";
    if (view.path.includes(node)) box.kind += " lit";
    if (above) {
      const bend = `C${above.x} ${y - 24} ${x} ${y - 36} ${x} ${y - 18}`;
      box.edge = `M${above.x} ${above.y + above.height + 8}V${y - 38}${bend}`;
      const key = phrases.holds(above.node, node) ? "tree.yes" : "tree.no";
      const usual = Boolean(model.defaultLeft[above.node]) === (model.left[above.node] === node);
      box.answer = t(usual ? `${key}_missing` : key);
    }
    box.lines = linesOf(phrases, view, node, folded, width - 4);
    box.height = LINE * box.lines.length + 17;
    return box;
  };

  // In slots. A leaf with a long number takes as much as a split.
  const roomIn = ({ left, number, cover }) => (node) => (left[node] < 0 && widest([short(number[node], 3), rough(cover[node], 3)]) <= 75 ? 1 : 2);

  Leafsum.wholeWidth = (model, tree) => SLOT * Math.max(...Leafsum.levels(model, model.offsets[tree]).map((level) => sum(level.map(roomIn(model)))));

  Leafsum.treeBoxes = (phrases, view, width) => {
    const { model } = phrases;
    const room = roomIn(model);
    const root = model.offsets[view.tree];
    let shown = Leafsum.levels(model, root);
    if (shown.some((level) => level.length > width / SLOT || sum(level.map(room)) > width / SLOT)) {
      const spine = spineOf(model, view.opened, view.values).slice(0, -1);
      shown = [[root], ...spine.map((node) => children(model, node))];
    }
    const visible = new Set(shown.flat());
    const [boxes, parents] = [[], new Map()];
    let y = 2;
    shown.forEach((level, depth) => {
      const total = sum(level.map(room));
      const slots = level.map(room).map((r) => Math.min(Math.floor((width * r) / total), Math.round((60 + 90 * r) * Math.max(1, width / 540))));
      let [edge, rest] = [0, sum(slots)];
      const placed = level.map((node, index) => {
        const half = slots[index] >> 1;
        const above = parents.get(node);
        const aside = (index % 2 ? 1 : -1) * Math.max(half, Math.floor(width / 2 ** (depth + 1)));
        const wanted = above ? above.x + aside : width / 2;
        const start = Math.min(Math.max(wanted - half, edge), width - rest);
        rest -= slots[index];
        edge = start + slots[index];
        const folded = model.left[node] >= 0 && !visible.has(model.left[node]);
        return boxOf(phrases, view, node, folded, start + half, y, slots[index] - 4, above);
      });
      boxes.push(...placed);
      for (const box of placed) for (const child of children(model, box.node)) parents.set(child, box);
      y += Math.max(...placed.map((box) => box.height)) + GAP;
    });
    return boxes;
  };
}
