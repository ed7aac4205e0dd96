// needs: views/tree
// One tree, with the path of the one row that it is given, if any.
{
  const view = (given, { node }) => ({ tree: given.tree, row: Leafsum.rowOf(given, given.row), node });
  const about = (given, state) => Leafsum.sentences(...Leafsum.treeWords(given, view(given, state)));
  // A file has no way to unfold it.
  const wholeWidth = ({ model, tree }) => Math.max(960, 1.25 * Leafsum.wholeWidth(model, tree));

  Leafsum.figure("tree", {
    kind: "",
    widest: 960,
    prepare: Leafsum.opened,
    fields: () => ({ node: Leafsum.field.integer(0, 0) }),
    settle: (given, state) => (Leafsum.hasNode(given.model, view(given, state)) ? state : { node: 0 }),
    draw: (given, state, width) => Leafsum.tree(given, view(given, state), given.whole ? wholeWidth(given) : width, given.titled && about(given, state)),
    drag: (given, state, { x }) => Leafsum.unfoldAt(given, view(given, state), x),
    table: (given, state) => Leafsum.treeTable(given, view(given, state)),
    about,
  });
}
