// needs: views/rows views/sheet views/strokes
// A row's sum, tree by tree. A row is {values, start, based, output, result}, where `result` comes
// from Leafsum.predict; `before` is the same before the reader's edits.
//   Leafsum.treesOf(model, output)
//   Leafsum.ledgerLines(phrases, row, first, count)   so many trees in words, and the sums around them
//   Leafsum.ledgerTable(given, row, lines), Leafsum.ledgerStrip(model, row, first, count)   for a page
//   Leafsum.ledgerPicture(phrases, lines, width, title)
{
  const { html, t, num, signed } = Leafsum;
  const heads = () => ["phrases.tree", "explorer.path", "explorer.leaf", "explorer.leaf_value", "explorer.running"].map((key) => t(key));
  const moved = ({ result, before = result }, tree) => result.leaves[tree] !== before.leaves[tree];

  Leafsum.treesOf = (model, output) => {
    const trees = [];
    for (let tree = 0; tree < model.trees; tree++) if (model.treeOutput[tree] === output) trees.push(tree);
    return trees;
  };

  const conditions = (phrases, tree, values, room) => {
    const path = Leafsum.path(phrases.model, tree, values);
    const said = path.slice(0, -1).map((node, depth) => {
      const feature = phrases.model.feature[node];
      const name = Leafsum.shorten(phrases.names[feature], phrases.names, room);
      if (Number.isNaN(values[feature])) return t("explorer.is_missing", { name });
      return `${name} ${phrases.test(node, phrases.holds(node, path[depth + 1]), room, room - 30)}`;
    });
    return said.length ? said : [t("explorer.no_split")];
  };

  Leafsum.ledgerLines = (phrases, row, first, count) => {
    const { values, start, output, result } = row;
    const trees = Leafsum.treesOf(phrases.model, output);
    const last = Math.min(first + count, trees.length);
    const sum = (index) => (index ? result.running[trees[index - 1]] : start[output]);
    const skipped = (kind, from, to) =>
      to > from && { kind, label: t(`explorer.${kind}`, { count: num(to - from) }), value: sum(to) - sum(from), running: sum(to) };
    const entry = (tree) => ({
      kind: moved(row, tree) ? "entry moved" : "entry",
      tree,
      path: (room = Infinity) => conditions(phrases, tree, values, room),
      leaf: result.leaves[tree],
      value: result.leafValues[tree],
      running: result.running[tree],
    });
    return [
      { kind: "first", label: t(row.based ? "explorer.base_margin" : "explorer.intercept"), running: sum(0) },
      skipped("earlier", 0, first),
      ...trees.slice(first, last).map(entry),
      skipped("later", last, trees.length),
      { kind: "last", label: t("waterfall.margin"), running: result.margin[output] },
    ].filter(Boolean);
  };

  const amounts = ({ decimals }, { value, running }) => [value === undefined ? null : signed(value, decimals + 1), num(running, decimals + 1)];

  Leafsum.ledgerTable = (given, row, lines) => {
    const { phrases } = given;
    const drawn = (line) => {
      const [value, running] = amounts(phrases, line);
      const sums = html`<td class="value">${value}</td><td class="running">${running}</td>`;
      if (line.label) return html`<tr class="${line.kind}"><th scope="row" colspan="3">${line.label}</th>${sums}</tr>`;
      const [tree, href] = [phrases.tree(line.tree), Leafsum.treeLink(given, line.tree, row)];
      const link = href ? html`<a href="${href}" title="${t("explorer.open", { tree })}">${tree}</a>` : tree;
      const path = line.path(320).map((condition) => html`<span>${condition}</span>`);
      return html`<tr class="${line.kind}"><th scope="row">${link}</th><td class="path">${path}</td><td class="leaf">${line.leaf}</td>${sums}</tr>`;
    };
    const first = lines.findIndex(({ label }) => !label);
    const last = lines.findLastIndex(({ label }) => !label) + 1;
    return html`<table class="ledger"><thead><tr>${heads().map((head) => html`<th scope="col">${head}</th>`)}</tr></thead>
      <tbody>${lines.slice(0, Math.max(0, first)).map(drawn)}</tbody><tbody class="entries">${lines.slice(first, last).map(drawn)}</tbody>
      <tbody>${lines.slice(last).map(drawn)}</tbody></table>`;
  };

  Leafsum.ledgerStrip = (model, row, first, count) => {
    const trees = Leafsum.treesOf(model, row.output);
    const pitch = 1000 / (trees.length || 1);
    const x = (index) => Math.round(10 * pitch * (index + 0.5)) / 10;
    const marks = trees.flatMap((tree, index) => (moved(row, tree) ? `M${x(index)} 55v5` : []));
    const bars = Leafsum.barStrokes(trees.map((tree) => row.result.leafValues[tree]), x, 27, 25, Math.min(pitch > 4 ? 0.7 * pitch : pitch, 30));
    const pager = Leafsum.slider({ key: "from", value: first, low: 0, high: Math.max(0, trees.length - count), label: t("explorer.page") });
    const hint = marks.length ? t("explorer.moves", { count: num(marks.length), trees: num(trees.length) }) : t("explorer.strip");
    return html`<div class="controls"><div class="strip"><svg viewBox="0 0 1000 60" preserveAspectRatio="none" aria-hidden="true">
      <rect class="window" x="${pitch * first}" width="${pitch * Math.min(count, trees.length)}" height="60"/>${bars}
      <path class="moved" d="${marks.join("")}" stroke-width="${pitch}"/></svg>${pager}</div><div class="hint moves">${hint}</div></div>`;
  };

  Leafsum.ledgerPicture = (phrases, lines, width, title) => {
    const path = (line) => (room) => {
      const steps = line.path(room - 20).map((step, at, all) => (at < all.length - 1 ? `${step} →` : step));
      return Leafsum.wrap(steps, " ", room).flatMap((text) => Leafsum.lines(text, room));
    };
    const drawn = (line) => {
      const start = line.label ? [null, () => [line.label], null] : [phrases.tree(line.tree), path(line), line.leaf];
      return { kind: line.kind, cells: [...start, ...amounts(phrases, line)] };
    };
    return Leafsum.sheet({ title, header: heads(), lines: lines.map(drawn), words: 1, width });
  };
}
