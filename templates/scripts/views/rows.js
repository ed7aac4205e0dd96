// needs: views/phrases
// What the figures of a model share: their data, and rows on their way to a tree browser.
//   Leafsum.opened(data)   `data` with {model, rows, phrases} ready for use. `data.model` and
//       `data.rows` are each a payload's name, or an object as engine/decode.js makes it. `rows`
//       may be left out, and so may `names`, `outputs` and `row`, the number of the first row shown.
//   Leafsum.rowOf(given, number)   {number, id, values, start}, or null
//   Leafsum.readValue(feature, text)   a float32 or a category's code; blank is NaN; else undefined
//   Leafsum.treeLink(given, tree, row)   the address of a tree with that row's path lit, or null.
//       `given.treesPage` is where the tree browser is, such as "trees.html#fig-b" or "#trees",
//       and `given.treesFigure` its id, if the hash is not that.
//   Leafsum.findTrees(element)     for `connect`: prefers a tree browser on the same page
{
  const { t } = Leafsum;
  const NO_ROWS = { count: 0, numbers: [] };

  Leafsum.opened = (data) => {
    const model = typeof data.model === "string" ? Leafsum.model(data.model) : data.model;
    const rows = typeof data.rows === "string" ? Leafsum.rows(data.rows) : (data.rows ?? NO_ROWS);
    const row = rows.numbers.includes(data.row) ? data.row : (rows.numbers[0] ?? null);
    return { ...data, model, rows, row, phrases: new Leafsum.Phrases(model, data) };
  };

  Leafsum.rowOf = ({ model, rows }, number) => {
    const index = rows.numbers.indexOf(number);
    if (index < 0) return null;
    const { values, start } = rows.at(index);
    return { number, id: rows.ids?.[index], values, start: start ?? model.intercept, based: Boolean(start) };
  };

  // A number that is one of `numbers`, for a stepper.
  Leafsum.field.among = (start, numbers, kind) => ({
    start,
    write: String,
    read: (text) => (numbers.includes(Leafsum.parse(text)) ? Leafsum.parse(text) : undefined),
    accepts: t(`phrases.no_${kind}`, { first: numbers[0], last: numbers.at(-1) }),
  });

  Leafsum.readValue = ({ categorical, categories }, text) => {
    if (text.trim() === "") return NaN;
    const value = Math.fround(Leafsum.parse(text));
    const known = !categorical || (Number.isInteger(value) && value >= 0 && value < (categories?.length || 2 ** 24));
    return Number.isFinite(value) && known ? value : undefined;
  };

  Leafsum.valuesText = (values) => Array.from(values, Leafsum.typed).join("_");

  // The values go along, since the tree browser may not hold this row.
  Leafsum.treeLink = ({ model, phrases, treesPage, treesFigure }, tree, row) => {
    if (!treesPage) return null;
    row.text ??= Leafsum.valuesText(row.values);
    const output = model.treeNumber?.at(-1) < model.trees - 1 ? model.treeOutput[tree] : null;
    const state = { tree: phrases.tree(tree), output, row: row.edited ? null : row.number, values: row.text };
    return Leafsum.href(treesPage, treesFigure ?? treesPage.split("#")[1] ?? "leafsum-tree-browser", state);
  };

  Leafsum.findTrees = (element) =>
    // By then every figure of the page has started.
    queueMicrotask(() => {
      const { given } = element;
      const browser = [...document.querySelectorAll("leafsum-tree-browser")].find((each) => each.given?.model === given.model);
      if (!browser || given.treesPage?.startsWith("#")) return;
      element.amend({ treesPage: `#${Leafsum.address(browser).id}`, treesFigure: null });
    });
}
