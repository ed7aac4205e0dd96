// <leafsum-tree-browser>: any tree, with one row's path lit. It follows the page's explorer of the
// same model. Its address holds `tree`, `node` (an opened branch), `row`, and `values` for a row
// that it does not hold.
//   open(tree, {number, values})   shows that tree and row, and brings itself into view
{
  const { t, fill } = Leafsum;

  class TreeBrowser extends HTMLElement {
    #settings = JSON.parse(this.dataset.settings);
    #address = Leafsum.address(this);
    #scrub = this.querySelector(".scrub");
    #picture = this.querySelector("svg.tree");
    #overview = this.querySelector(".overview svg");
    #model;
    #rows;
    #phrases;
    #explorer;
    #showTree;
    #showRow;
    #leafAt;
    #state; // {tree, node, row}; a null row is the default one

    connectedCallback() {
      if (this.#model) return;
      const settings = this.#settings;
      const model = (this.#model = Leafsum.model(settings.model));
      this.#rows = Leafsum.rows(settings.rows);
      this.#phrases = new Leafsum.Phrases(model, settings);
      this.#explorer = Leafsum.figureOf("leafsum-explorer", settings.model);
      this.#listen();
      this.#state = {
        tree: this.#address.integer("tree", settings.tree, 0, model.trees - 1),
        node: this.#address.integer("node", 0),
        row: this.#rowInAddress(),
      };
      this.#paint();
    }

    open(tree, row) {
      this.#change({ tree, row: this.#same(row, this.#explorer?.current) ? null : row });
      this.querySelector(".summary").focus({ preventScroll: true });
      (this.closest("figure") ?? this).scrollIntoView();
    }

    data() {
      const model = this.#model;
      const root = model.offsets[this.#state.tree];
      const plain = (value) => Number(Leafsum.typed(value));
      const record = (node) => {
        const [id, cover] = [node - root, plain(model.cover[node])];
        if (model.left[node] < 0)
          return [id, null, null, null, null, plain(model.number[node]), cover, null];
        const [left, right] = [model.left[node] - root, model.right[node] - root];
        const toLeft = this.#phrases.test(node, this.#phrases.holds(node, model.left[node]));
        const split = `${this.#phrases.names[model.feature[node]]} ${toLeft}`;
        const missing = model.defaultLeft[node] ? left : right;
        return [id, split, left, right, missing, null, cover, plain(model.gain[node])];
      };
      const columns = ["node", "split", "left", "right", "missing", "leaf", "cover", "gain"];
      const nodes = Leafsum.levels(model, root)
        .flat()
        .sort((a, b) => a - b);
      return [columns.map((column) => t(`tree.column_${column}`)), ...nodes.map(record)];
    }

    #listen() {
      const trees = [...this.#model.treeOutput.keys()];
      this.#showTree = Leafsum.stepper(this, "tree", trees, (tree) => this.#change({ tree }));
      this.#showRow = Leafsum.stepper(this, "row", this.#rows.numbers, (number) =>
        this.#change({ row: this.#own(number) }),
      );
      this.#scrub.addEventListener("input", () =>
        this.#change({ tree: this.#scrub.valueAsNumber }),
      );
      this.#explorer?.addEventListener("leafsum-change", () => this.#change({ row: null }));
      this.#overview.addEventListener("click", (event) => {
        const leaf = this.#leafAt(Leafsum.pointIn(this.#overview, event).x);
        this.#change({ node: leaf - this.#model.offsets[this.#state.tree] });
      });
      this.querySelector(".back").addEventListener("click", () => {
        this.#change({});
        this.querySelector(".summary").focus();
      });
      const unfold = (event) => {
        const folded = event.target.closest(".folded");
        if (!folded || (event.key && event.key !== "Enter" && event.key !== " ")) return;
        event.preventDefault();
        this.#change({ node: Number(folded.dataset.node) });
      };
      this.#picture.addEventListener("click", unfold);
      this.#picture.addEventListener("keydown", unfold);
    }

    #own(number) {
      const index = this.#rows.indexOf(number);
      return index < 0 ? null : { number, values: this.#rows.at(index).values };
    }

    #same(row, other) {
      return (
        row.number === other?.number && row.values.every((v, at) => Object.is(v, other.values[at]))
      );
    }

    #rowInAddress() {
      const number = this.#address.integer("row", null, 0);
      const values = this.#address.get("values")?.split("_").map(Leafsum.parsed);
      const whole = values?.length === this.#model.features.length && !values.includes(undefined);
      return this.#own(number) ?? (whole ? { number, values } : null);
    }

    #change(changes) {
      const { tree, node, row } = Object.assign(this.#state, { node: 0 }, changes);
      this.#paint();
      this.#address.set({
        tree: tree === this.#settings.tree ? null : tree,
        node: node || null,
        row: row?.number ?? null,
        values: row && !this.#own(row.number) ? Leafsum.rowState(row).values : null,
      });
    }

    // The way down to a node id. If the tree has no such node, it ends at the root.
    #wayTo(root, id) {
      const { left, right } = this.#model;
      const way = [root + id];
      for (const level of Leafsum.levels(this.#model, root).reverse()) {
        const parent = level.find((node) => left[node] === way[0] || right[node] === way[0]);
        if (parent !== undefined && id > 0) way.unshift(parent);
      }
      return way[0] === root ? way : [root];
    }

    #paint() {
      const [model, phrases] = [this.#model, this.#phrases];
      const { tree, node } = this.#state;
      const row = this.#state.row ?? this.#explorer?.current ?? this.#own(this.#settings.row);
      const root = model.offsets[tree];
      const path = row ? Leafsum.path(model, tree, row.values) : [];
      const counts = this.#settings.counts && Leafsum.data(this.#settings.counts).counts;
      const opened = this.#wayTo(root, node);
      const boxes = Leafsum.treeBoxes(phrases, { tree, path, values: row?.values, counts, opened });
      Leafsum.paintTree(this.#picture, boxes);

      const folded = boxes.some((box) => box.folded);
      if (folded) {
        const open = this.#wayTo(root, boxes.at(-1).id).slice(0, -1);
        this.#leafAt = Leafsum.paintOverview(this.#overview, model, tree, { lit: path, open });
      }
      const facts = {
        tree,
        round: model.treeRound[tree],
        output: phrases.outputs[model.treeOutput[tree]],
      };
      fill(this, {
        ".overview": { hidden: !folded },
        ".back": { hidden: opened.length === 1 },
        ".about": t(model.outputs > 1 ? "tree.about_output" : "tree.about", facts),
        ".outcome": row ? this.#outcome(row, tree, path.at(-1)) : "",
      });
      this.#scrub.value = tree;
      this.#showTree(tree);
      this.#showRow(row?.number ?? null);
    }

    #outcome(row, tree, leaf) {
      const { number, treeWeight, offsets } = this.#model;
      const value = Leafsum.signed(
        Math.fround(number[leaf] * treeWeight[tree]),
        this.#phrases.decimals + 1,
      );
      const key = row.number === null ? "tree.outcome_edited" : "tree.outcome";
      return t(key, { row: row.number, leaf: leaf - offsets[tree], value });
    }
  }

  customElements.define("leafsum-tree-browser", TreeBrowser);
}
