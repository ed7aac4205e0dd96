// The explorer's sum, tree by tree: a bar for each tree, and a few lines of it in words.
//   Leafsum.paintLedger(section, phrases, {values, start, output, result, original}, link)
// `result` and `original` come from Leafsum.predict, after and before the reader's edits.
// `link` gives the address of a tree, if there is one.
{
  const { t, clip, num, set, fill, repeat } = Leafsum;

  const conditions = (phrases, tree, values) => {
    const path = Leafsum.path(phrases.model, tree, values);
    const said = path.slice(0, -1).map((node, depth) => {
      const feature = phrases.model.feature[node];
      const name = clip(phrases.names[feature], 200);
      if (Number.isNaN(values[feature])) return t("explorer.is_missing", { name });
      return `${name} ${clip(phrases.test(node, phrases.holds(node, path[depth + 1])), 200)}`;
    });
    return said.length ? said : [t("explorer.no_split")];
  };

  Leafsum.paintLedger = (section, phrases, row, link) => {
    const { values, start, output, result, original } = row;
    const { model } = phrases;
    const amount = (value) => num(value, phrases.decimals + 1);
    const step = (value) => Leafsum.signed(value, phrases.decimals + 1);
    const moved = (tree) => result.leaves[tree] !== original.leaves[tree];
    const trees = [...model.treeOutput.keys()].filter((tree) => model.treeOutput[tree] === output);
    const pager = section.querySelector("input");
    const lines = Number(section.querySelector("table").dataset.lines);
    pager.max = Math.max(0, trees.length - lines);
    const first = pager.valueAsNumber;
    const shown = trees.slice(first, first + lines);
    const before = (index) => (index ? result.running[trees[index - 1]] : start[output]);
    const later = trees.length - first - shown.length;
    const margin = result.margin[output];

    repeat(section.querySelector(".entries"), shown, (line, tree) => {
      set(line, { class: moved(tree) && "moved" });
      fill(line, {
        a: {
          text: tree,
          href: link?.(tree) ?? null,
          title: link ? t("explorer.open", { tree }) : null,
        },
        ".leaf": result.leaves[tree],
        ".value": step(result.leafValues[tree]),
        ".running": amount(result.running[tree]),
      });
      const path = conditions(phrases, tree, values);
      repeat(line.querySelector(".path"), path, (span, text) => set(span, { text }));
    });

    const pitch = 1000 / trees.length;
    const x = (index) => (pitch * (index + 0.5)).toFixed(1);
    const width = Math.min(pitch > 4 ? 0.7 * pitch : pitch, 30);
    const marks = trees.flatMap((tree, index) => (moved(tree) ? `M${x(index)} 55v5` : []));
    const counted = { count: num(marks.length), trees: num(trees.length) };
    fill(section, {
      ...Leafsum.barStrokes(
        trees.map((tree) => result.leafValues[tree]),
        x,
        27,
        25,
        width,
      ),
      ".strip .moved": { d: marks.join(""), "stroke-width": pitch },
      ".window": { x: pitch * first, width: pitch * shown.length },
      ".moves": marks.length ? t("explorer.moves", counted) : t("explorer.strip"),
      ".first .running": amount(start[output]),
      ".earlier": { hidden: first === 0 },
      ".earlier th": t("explorer.earlier", { count: num(first) }),
      ".earlier .value": step(before(first) - start[output]),
      ".earlier .running": amount(before(first)),
      ".later": { hidden: later === 0 },
      ".later th": t("explorer.later", { count: num(later) }),
      ".later .value": step(margin - before(first + shown.length)),
      ".later .running": amount(margin),
      ".last .running": amount(margin),
    });
  };
}
