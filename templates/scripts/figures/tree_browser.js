// needs: views/tree
// Any tree, with one row's path lit. views/rows.js lists its data; it may also have `tree`, the
// first one shown, and `counts`, how many rows reach each node, as a payload's name or an array.
// `countText(count)` writes counts that are not exact. With `choosable`, a click makes any box `node`.
//   Leafsum.browsed(element)   the `view` of views/tree.js
// Its state is `tree`, `output` (with vector leaves), `node` (an opened branch), `row`, and `values`
// for a row that it does not hold. With neither, it follows the page's explorer of the same model.
{
  const { html, t, field } = Leafsum;

  const rowOf = (given, { row, values, followed }) => {
    const own = Leafsum.rowOf(given, row);
    return own ?? (values ? { number: row, values } : (followed ?? Leafsum.rowOf(given, given.row)));
  };

  const view = (given, state) => {
    const copies = given.copies.get(state.tree);
    return { tree: copies[state.output] ?? copies[0], row: rowOf(given, state), node: state.node };
  };

  Leafsum.browsed = ({ given, state }) => view(given, state);

  const readValues = ({ features }, text) => {
    const texts = text.split("_");
    const values = texts.length === features.length && texts.map((each, at) => Leafsum.readValue(features[at], each));
    return values && !values.includes(undefined) ? values : undefined;
  };

  Leafsum.figure("tree_browser", {
    kind: "",
    widest: 960,

    prepare(data) {
      const given = Leafsum.opened(data);
      // A model that was trained on can have trees both with and without vector leaves.
      const copies = new Map();
      for (let tree = 0; tree < given.model.trees; tree++) {
        const number = given.phrases.tree(tree);
        copies.set(number, [...(copies.get(number) ?? []), tree]);
      }
      const counts = typeof data.counts === "string" ? Leafsum.data(data.counts).counts : data.counts;
      return { ...given, numbers: [...copies.keys()], copies, counts };
    },

    fields: ({ model, rows, numbers, tree }) => ({
      tree: field.among(tree ?? numbers[0], numbers, "tree"),
      output: field.integer(0, 0, model.outputs - 1),
      node: field.integer(0, 0),
      // A link may name a row that is not held here, since it brings the values.
      row: { ...field.integer(null, 0), typed: field.among(null, rows.numbers, "row") },
      values: { start: null, write: Leafsum.valuesText, read: (text) => readValues(model, text) },
      followed: { ...field.passing(), moves: true }, // it shows something else than its caption says
    }),

    settle(given, state, changes) {
      const held = given.rows.numbers.includes(state.row);
      if (held || ("row" in changes && !("values" in changes))) state.values = null;
      if (!held && !state.values) state.row = null;
      const elsewhere = !("node" in changes) && ["tree", "row", "output"].some((key) => key in changes);
      if (elsewhere || !Leafsum.hasNode(given.model, view(given, state))) state.node = 0;
      return state;
    },

    draw(given, state, width) {
      const { rows, numbers, phrases, copies } = given;
      const shown = view(given, state);
      const [about, outcome] = Leafsum.treeWords(given, shown);
      const outputs = copies.get(state.tree).length > 1 && Leafsum.menu({ key: "output", label: t("explorer.output"), value: state.output, options: phrases.outputs.map((name, at) => [at, name]) });
      return html`<div class="controls toolbar">${Leafsum.stepper({ key: "tree", value: state.tree, numbers })}
          ${Leafsum.slider({ key: "tree", value: state.tree, low: numbers[0], high: numbers.at(-1), label: t("tree.slide") })}${outputs}
          ${rows.count > 0 && Leafsum.stepper({ key: "row", value: shown.row.edited ? null : shown.row.number, numbers: rows.numbers })}</div>
        <div class="summary" role="status" tabindex="-1" data-arrival><b class="about">${about}</b>${t("phrases.space")}<span class="outcome">${outcome}</span></div>
        ${Leafsum.tree(given, shown, width)}`;
    },

    drag: (given, state, { x }) => Leafsum.unfoldAt(given, view(given, state), x),
    table: (given, state) => Leafsum.treeTable(given, view(given, state)),
    about: (given, state) => Leafsum.sentences(...Leafsum.treeWords(given, view(given, state))),

    connect(element, signal) {
      // What the reader does in the explorer takes over; an address gives both their own state.
      const follow = (explorer, cause) => {
        if (!explorer.matches("leafsum-explorer") || explorer.given?.model !== element.given.model) return;
        const [row, before] = [Leafsum.explored(explorer), element.state.followed];
        const same = before?.number === row.number && row.values.every((value, at) => Object.is(value, before.values[at]));
        // The caption describes the figure's own row, so that one needs no following.
        const followed = row.edited || row.number !== element.given.row ? row : null;
        if (same || (!followed && !before)) return;
        element.set(cause === "set" ? { followed, row: null } : { followed });
      };
      document.addEventListener("leafsum-change", ({ target, detail }) => follow(target, detail.cause), { signal });
      for (const explorer of document.querySelectorAll("leafsum-explorer")) follow(explorer);
    },
  });
}
