// A row's one-hot code, with a column for each tree, above the rows that share the most leaves.
// `ids` lists each tree's leaves, and `places[row][tree]` is a position in that list.
{
  const { html, t, num, exact, field, textWidth } = Leafsum;
  const [NEIGHBOURS, LINE, TOP] = [4, 20, 48];

  const neighbours = ({ places }, row) =>
    places
      .map((own, other) => ({ row: other, shared: own.filter((place, tree) => place === places[row][tree]).length }))
      .filter((each) => each.row !== row)
      .sort((a, b) => b.shared - a.shared || a.row - b.row)
      .slice(0, NEIGHBOURS);

  const code = ({ ids, places }, row, other, width) => {
    const pitch = width / ids.length;
    const tall = Math.min(pitch, 18);
    const box = (tree, place, inset) =>
      html`x="${num(tree * pitch + inset, 1)}" y="${num(TOP + place * tall + inset, 1)}" width="${num(pitch - 2 * inset, 1)}" height="${num(tall - 2 * inset, 1)}"`;
    const cells = ids.map((leaves, tree) => html`${leaves.map((_, place) => html`<rect class="${place === places[row][tree] ? "one" : "zero"}" ${box(tree, place, 2)}/>`)}
      <rect class="other" ${box(tree, places[other][tree], 1)}/>
      ${tree % 5 === 0 && html`<text class="aside" x="${num((tree + 0.5) * pitch, 1)}" y="${TOP - 5}" text-anchor="middle">${tree}</text>`}`);
    const mark = (kind) => html`<rect class="${kind}" x="-6" y="-6" width="12" height="12"/>`;
    const key = Leafsum.legend([[mark("one"), t("leaf_code.row", { row })], [mark("other"), t("leaf_code.row", { row: other })]], { y: 16, width });
    return {
      markup: html`<g aria-hidden="true">${key.markup}${cells}<text class="aside" x="${width}" y="${TOP - 5}" text-anchor="end">${t("phrases.tree")}</text></g>`,
      bottom: TOP + Math.ceil(tall * Math.max(...ids.map((leaves) => leaves.length))),
    };
  };

  const titles = ({ names }) => [t("phrases.row"), t("leaf_code.shared"), ...names, t("rounds.score")];
  const compared = (given, row) => [{ row, shared: given.ids.length }, ...neighbours(given, row)];

  // A narrow figure shows as many neighbours as fit, and always the one that is being compared.
  const likeness = (given, rows, rank, top, width) => {
    const labels = titles(given);
    const left = Leafsum.widest(labels) + 4;
    const room = Math.max(2, Math.floor((width - left) / (textWidth("0.000") + 8)));
    const shown = rows.map((_, at) => at).filter((at) => at < room - (rank >= room) || at === rank);
    const pitch = (width - left) / shown.length;
    const height = LINE * labels.length + 6;
    const columns = shown.map((at, place) => {
      const { row, shared } = rows[at];
      const texts = [row, shared, ...given.values[row].map((value) => (value === null ? "–" : exact(value))), num(given.scores[row], 3)];
      const press = at > 0 && html` ${Leafsum.sets({ neighbour: at })}`;
      return html`<g class="column${at === 0 && " own"}${at === rank && " compared"}" transform="translate(${num(left + place * pitch, 1)} ${top})"${press}>
        <rect x="1" width="${num(pitch - 2, 1)}" height="${height}" rx="3"/>
        ${texts.map((text, line) => html`<text x="${num(pitch - 5, 1)}" y="${LINE * (line + 1) - 3}">${text}</text>`)}</g>`;
    });
    const rule = (lines) => html`<path class="rule" d="M0 ${top + LINE * lines + 3}H${width}"/>`;
    return {
      markup: html`${labels.map((label, line) => html`<text y="${top + LINE * (line + 1) - 3}">${label}</text>`)}${columns}${rule(2)}${rule(labels.length - 1)}`,
      bottom: top + height + 2,
    };
  };

  const said = (given, { row, neighbour }) => {
    const other = compared(given, row)[neighbour];
    return t("leaf_code.status", { row, other: other.row, shared: other.shared, trees: given.ids.length });
  };

  Leafsum.figure("leaf_code", {
    fields: ({ places }) => ({ row: field.integer(0, 0, places.length - 1), neighbour: field.integer(1, 1, Math.min(NEIGHBOURS, places.length - 1)) }),

    draw(given, state, width) {
      const rows = compared(given, state.row);
      const grid = code(given, state.row, rows[state.neighbour].row, width);
      const list = likeness(given, rows, state.neighbour, grid.bottom + 14, width);
      return html`<div class="controls toolbar">${Leafsum.stepper({ key: "row", value: state.row, numbers: given.places.map((_, row) => row) })}
          ${Leafsum.menu({ key: "neighbour", label: t("leaf_code.against"), value: state.neighbour, options: rows.slice(1).map(({ row }, at) => [at + 1, t("leaf_code.row", { row })]) })}</div>
        ${Leafsum.chart({ width, height: list.bottom, kind: "toy-chart leaf-code" }, html`${grid.markup}${list.markup}`)}
        <div class="summary" role="status">${said(given, state)}</div>`;
    },

    table: (given, state) => [
      [...titles(given), ...given.ids.map((_, tree) => `${t("phrases.tree")} ${tree}`)],
      ...compared(given, state.row).map(({ row, shared }) => [
        row, shared, ...given.values[row], given.scores[row], ...given.places[row].map((place, tree) => given.ids[tree][place]),
      ]),
    ],

    about: said,
  });
}
