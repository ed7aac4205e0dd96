// Repaints a tree.
//   Leafsum.paintTree(svg, boxes)                      figures/tree.html, from Leafsum.treeBoxes
//   Leafsum.paintOverview(svg, model, tree, {lit, open})   the whole tree in small, with two paths
//       marked; the result gives the leaf nearest to a horizontal position
{
  const { set, fill, repeat } = Leafsum;

  Leafsum.paintTree = (svg, boxes) => {
    set(svg, { viewBox: `0 0 480 ${Math.max(...boxes.map((box) => box.y + box.height)) + 12}` });
    repeat(svg.querySelector(".nodes"), boxes, (group, box) => {
      set(group, {
        class: `node ${box.kind}`,
        "data-node": box.id,
        role: box.folded && "button",
        tabindex: box.folded ? 0 : -1,
        "aria-label": box.folded && Leafsum.t("tree.unfold", { node: box.id, test: box.title }),
      });
      fill(group, {
        title: box.title,
        ".edge": { d: box.edge },
        ".box": { transform: `translate(${box.x} ${box.y})` },
        ".answer": box.answer,
        ".frame": { x: -box.width / 2, width: box.width, height: box.height },
        ".badge": { transform: `translate(0 ${box.height})` },
        ".badge text": box.id,
      });
      repeat(group.querySelector(".lines"), box.lines, (line, { kind, text, y, size }) =>
        set(line, { class: kind, y, "font-size": size, text }),
      );
    });
  };

  // Strokes that stand on y = `base`, one for each value, scaled so that the largest is `height`.
  Leafsum.barStrokes = (values, x, base, height, width) => {
    const largest = values.reduce((most, value) => Math.max(most, Math.abs(value)), 0) || 1;
    const strokes = (sign) => {
      const stroke = (value, index) =>
        `M${x(index)} ${base}v${((-height * value) / largest).toFixed(1)}`;
      const d = values.map((value, index) => (value * sign > 0 ? stroke(value, index) : ""));
      return { d: d.join(""), "stroke-width": width };
    };
    return { ".negative": strokes(-1), ".positive": strokes(1) };
  };

  Leafsum.paintOverview = (svg, model, tree, { lit, open }) => {
    const { left, right, number } = model;
    const root = model.offsets[tree];
    const levels = Leafsum.levels(model, root);
    const pitch = 470 / ((levels.flat().length + 1) / 2);
    const leafX = (index) => Math.round(50 + 10 * pitch * (index + 0.5)) / 10;
    const leaves = [];
    const points = new Map();
    let edges = "";
    const place = (node, depth) => {
      const x =
        left[node] < 0
          ? leafX(leaves.push(node) - 1)
          : (place(left[node], depth + 1) + place(right[node], depth + 1)) / 2;
      points.set(node, `${x.toFixed(1)} ${(3 + (70 * depth) / (levels.length - 1)).toFixed(1)}`);
      if (left[node] >= 0) {
        edges += `M${[left[node], node, right[node]].map((end) => points.get(end)).join(" ")}`;
      }
      return x;
    };
    place(root, 0);
    const line = (path) => ({
      d: path.map((node, at) => (at ? "L" : "M") + points.get(node)).join(""),
    });
    const values = leaves.map((leaf) => number[leaf]);
    fill(svg, {
      ".all": { d: edges },
      ".open": line(open),
      ".lit": line(lit),
      ...Leafsum.barStrokes(values, leafX, 93, 16, Math.min(0.75 * pitch, 8)),
    });
    return (x) => leaves[Math.max(0, Math.min(Math.floor((x - 5) / pitch), leaves.length - 1))];
  };
}
