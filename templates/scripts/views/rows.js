// A row on its way between figures: {number, values, start}. `number` is null once it is edited.
//   Leafsum.typed(value), Leafsum.parsed(text)   a float32 as a field or an address holds it.
//                                                A blank is NaN, and bad text is undefined.
//   Leafsum.rowState(row)                        the row as a tree browser's address holds it
//   Leafsum.figureOf(tag, modelName)             the page's first such element for that model
//   Leafsum.treeOpener(modelName, treesPage)
//       -> {href(tree, rowState), open(tree, row)}, or null if no tree browser is within reach
{
  Leafsum.parsed = (text) => {
    if (text.trim() === "") return NaN;
    const value = Math.fround(text);
    return Number.isFinite(value) ? value : undefined;
  };

  // The values go along, since the tree browser may not hold this row.
  Leafsum.rowState = (row) => ({
    row: row.number,
    values: Array.from(row.values, Leafsum.typed).join("_"),
  });

  Leafsum.figureOf = (tag, modelName) =>
    [...document.querySelectorAll(tag)].find(
      (element) => JSON.parse(element.dataset.settings).model === modelName,
    );

  Leafsum.treeOpener = (modelName, treesPage) => {
    const browser = Leafsum.figureOf("leafsum-tree-browser", modelName);
    if (!browser && !treesPage) return null;
    const page = browser ? `#${browser.closest("figure")?.id ?? ""}` : treesPage;
    const address = Leafsum.address(browser ?? page.split("#")[1] ?? "leafsum-tree-browser");
    const href = (tree, state) => address.link(page, { tree, node: null, ...state });
    const open = (tree, row) => {
      if (browser) browser.open(tree, row);
      else location.assign(href(tree, Leafsum.rowState(row)));
    };
    return { href, open };
  };
}
