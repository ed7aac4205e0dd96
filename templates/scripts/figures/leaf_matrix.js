// needs: views/rows
// The leaf that each row reaches in each tree, as a grid. The mouse only reads a cell. A click or
// the arrow keys choose one, which is the state's `row` and `tree`, and only that one has a link.
{
  const { html, t, num, field, widest } = Leafsum;
  const [TOP, LINE, SHADES] = [38, 13, 4];

  // One stroke for each run of cells of one shade in a row, on a grid of unit cells.
  const layersOf = (lines, trees) => {
    const largest = Math.max(...lines.map(({ leafValues }) => Math.max(...trees.map((tree) => Math.abs(leafValues[tree]))))) || 1;
    const layers = new Map();
    lines.forEach(({ leafValues }, row) => {
      const shades = trees.map((tree) => (leafValues[tree] < 0 ? -1 : 1) * Math.max(1, Math.ceil((SHADES * Math.abs(leafValues[tree])) / largest)));
      let start = 0;
      shades.forEach((shade, column) => {
        if (shade === shades[column + 1]) return;
        layers.set(shade, `${layers.get(shade) ?? ""}M${start} ${row}.5h${column + 1 - start}`);
        start = column + 1;
      });
    });
    return [...layers].map(([shade, d]) => html`<path class="${shade < 0 ? "negative" : "positive"}" opacity="${(Math.abs(shade) + 1) / 5}" d="${d}"/>`);
  };

  // Among stumps, one node id may stand for each sign.
  const keyOf = (lines, trees, sign) => {
    const ids = new Set(lines.flatMap(({ leaves, leafValues }) => trees.filter((tree) => leafValues[tree] < 0 === (sign === "negative")).map((tree) => leaves[tree])));
    return [html`<path class="${sign}" d="M-7 0h14"/>`, ids.size === 1 ? t(`matrix.${sign}_leaf`, { leaf: [...ids][0] }) : t(`matrix.${sign}`)];
  };

  const gridOf = ({ lines, trees }, width) => {
    const left = Math.max(40, widest(lines.map(({ number }) => String(number))) + 6);
    const right = lines[0]?.said ? Math.max(64, widest(lines.map(({ said }) => said)) + 6) : 8;
    return { left, cell: (width - left - right) / trees.length };
  };

  const cellAt = (given, { x, y }, width) => {
    const { left, cell } = gridOf(given, width);
    const [line, tree] = [given.lines[Math.floor((y - TOP) / LINE)], Math.floor((x - left) / cell)];
    return line && tree in given.trees ? { row: line.number, tree } : null;
  };

  const lineOf = ({ lines }, { row }) => lines.find(({ number }) => number === row);

  const reading = (given, cell) => {
    const { number, leaves, leafValues } = lineOf(given, cell);
    const tree = given.trees[cell.tree];
    return t("matrix.reading", { row: number, tree: cell.tree, leaf: leaves[tree], value: Leafsum.signed(leafValues[tree], given.phrases.decimals + 1) });
  };

  const picture = (given, cursor, width) => {
    const { lines, trees, layers, keys } = given;
    const { left, cell } = gridOf(given, width);
    const every = Math.max(1, Leafsum.tickStep(trees.length, Math.floor((cell * trees.length) / 34)));
    const ticks = [...trees.keys()].filter((column) => column % every === 0);
    const legend = Leafsum.legend(keys, { x: left, y: TOP + lines.length * LINE + 22, width });
    const y = (index) => TOP + 10 + index * LINE;
    return Leafsum.chart({ width, height: TOP + lines.length * LINE + 12 + legend.height, kind: "matrix" }, html`
      <text class="heading" x="${left + (cell * trees.length) / 2}" y="13" text-anchor="middle">${t("phrases.tree")}</text>
      <text class="heading" x="${left - 6}" y="31" text-anchor="end">${t("phrases.row")}</text>
      ${lines[0]?.said && html`<text class="heading" x="${width - 1}" y="31" text-anchor="end">${t("waterfall.prediction")}</text>`}
      <g class="numbers" text-anchor="middle">${ticks.map((column) => html`<text x="${(left + cell * (column + 0.5)).toFixed(1)}" y="31">${column}</text>`)}</g>
      <g class="numbers" text-anchor="end">${lines.map(({ number, said }, at) => html`<text x="${left - 6}" y="${y(at)}">${number}</text><text x="${width - 1}" y="${y(at)}">${said}</text>`)}</g>
      <g class="cells" transform="translate(${left} ${TOP})scale(${cell.toFixed(5)} ${LINE})">${layers}
        <path class="gaps" d="M-.1 0h${trees.length}.2" transform="scale(1 ${lines.length})translate(0 .5)"/>
        ${cursor && html`<rect class="cursor" x="${cursor.tree}" y="${lines.indexOf(lineOf(given, cursor))}" width="1" height="1"/>`}</g>
      ${legend.markup}<rect class="sensor" width="${width}" height="${y(lines.length)}" data-hover="cell"/>`);
  };

  const chosenOf = ({ row, tree }) => (row === null ? null : { row, tree });

  Leafsum.figure("leaf_matrix", {
    kind: "",

    prepare(data) {
      const given = Leafsum.opened(data);
      const { model, rows, phrases } = given;
      const all = [...model.treeOutput.keys()].filter((tree) => !tree || phrases.tree(tree) !== phrases.tree(tree - 1));
      const trees = all.slice(0, data.mostTrees);
      const lines = Array.from(rows.numbers, (number) => {
        const row = Leafsum.rowOf(given, number);
        const result = Leafsum.predict(model, row.values, row.start);
        const said = result.prediction.length === 1 ? phrases.prediction(result.prediction, 0) : "";
        return { ...row, ...result, said: model.link === "argmax" ? Leafsum.shorten(said, phrases.outputs, 90) : said };
      });
      const counts = { rows: num(lines.length), trees: num(trees.length), all_rows: num(data.allRows), all_trees: num(all.length) };
      const note = (lines.length < data.allRows || trees.length < all.length) && t("matrix.part", counts);
      return { ...given, trees, lines, note, layers: layersOf(lines, trees), keys: ["negative", "positive"].map((sign) => keyOf(lines, trees, sign)) };
    },

    fields: ({ rows, trees }) => ({ row: field.among(null, rows.numbers, "row"), tree: field.integer(null, 0, trees.length - 1), pointed: field.passing() }),

    settle: (_, state) => (state.row === null || state.tree === null ? { ...state, row: null, tree: null } : state),

    draw(given, state, width) {
      const chosen = chosenOf(state);
      const cursor = state.pointed ?? chosen;
      const href = chosen && Leafsum.treeLink(given, given.trees[chosen.tree], lineOf(given, chosen));
      return html`<div class="board" tabindex="0" role="application" aria-label="${t("matrix.keys")}" data-arrows="cell">${picture(given, cursor, width)}</div>
        ${given.note && html`<div class="hint">${given.note}</div>`}
        <div class="controls summary"><div class="reading" role="status">${cursor ? reading(given, cursor) : t(given.treesPage ? "matrix.hint_open" : "matrix.hint")}</div>
          ${href && html`<a class="open" href="${href}">${t("matrix.open", chosen)}</a>`}</div>`;
    },

    hover: (given, _, point, width) => ({ pointed: point && cellAt(given, point, width) }),

    // The first key chooses the first cell.
    arrow({ lines, trees }, { row, tree }, { dx, dy }) {
      if (row === null) return lines.length ? { row: lines[0].number, tree: 0, pointed: null } : null;
      const line = lines[lines.findIndex(({ number }) => number === row) - dy];
      return line && tree + dx in trees ? { row: line.number, tree: tree + dx, pointed: null } : null;
    },

    table: ({ lines, trees }) => [
      ["row", ...trees.map((_, column) => `tree_${column}`)],
      ...lines.map(({ number, leaves }) => [number, ...trees.map((tree) => leaves[tree])]),
    ],

    about: (given, state) => Leafsum.sentences(t("matrix.about"), given.note, chosenOf(state) && reading(given, state)),

    connect(element, signal) {
      Leafsum.findTrees(element);
      const open = () => element.querySelector(".open")?.click();
      const click = (event) => {
        const cell = event.target.matches(".sensor") && cellAt(element.given, Leafsum.pointIn(event.target, event), element.width);
        if (!cell) return;
        element.set({ ...cell, pointed: null });
        open();
      };
      element.addEventListener("click", click, { signal });
      element.addEventListener("keydown", ({ key, target }) => key === "Enter" && target.matches(".board") && open(), { signal });
    },
  });
}
