// <leafsum-leaf-matrix>: reads out a cell, and opens its tree. Its address holds `row` and `tree`.
{
  const { t, fill } = Leafsum;
  const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

  class LeafMatrix extends HTMLElement {
    #settings = JSON.parse(this.dataset.settings);
    #address = Leafsum.address(this);
    #model = Leafsum.model(this.#settings.model);
    #rows = Leafsum.rows(this.#settings.rows);
    #opener = Leafsum.treeOpener(this.#settings.model, this.#settings.treesPage);
    #index = 0;
    #tree = 0;

    constructor() {
      super();
      if (!this.#rows.count) return;
      if (this.#opener) fill(this, { ".reading": t("matrix.hint_open") });
      const board = this.querySelector(".board");
      Leafsum.set(board, { tabindex: 0, role: "application", "aria-label": t("matrix.keys") });
      const point = (event) => {
        const { x, y } = Leafsum.pointIn(this.querySelector(".cells"), event);
        return this.#select(Math.floor(y), Math.floor(x));
      };
      board.addEventListener("pointermove", point);
      board.addEventListener("click", (event) => point(event) && this.#open());
      board.addEventListener("focus", () => this.#select(this.#index, this.#tree));
      board.addEventListener("keydown", (event) => {
        const move = MOVES[event.key];
        if (!move && event.key !== "Enter") return;
        event.preventDefault();
        if (!move) this.#open();
        else if (this.#select(this.#index + move[0], this.#tree + move[1])) this.#remember();
      });
      this.querySelector(".open").addEventListener("click", (event) => {
        if (!Leafsum.plainClick(event)) return;
        event.preventDefault();
        this.#open();
      });
      const row = this.#address.integer("row", null);
      this.#select(this.#rows.indexOf(row), this.#address.integer("tree", -1));
    }

    data() {
      const { trees } = this.#settings;
      const leaves = (index) => Leafsum.predict(this.#model, this.#rows.at(index).values).leaves;
      return [
        ["row", ...Array.from({ length: trees }, (_, tree) => `tree_${tree}`)],
        ...Array.from(this.#rows.numbers, (row, index) => [
          row,
          ...leaves(index).subarray(0, trees),
        ]),
      ];
    }

    get #row() {
      return { number: this.#rows.numbers[this.#index], values: this.#rows.at(this.#index).values };
    }

    #select(index, tree) {
      if (index < 0 || index >= this.#rows.count || tree < 0 || tree >= this.#settings.trees)
        return false;
      [this.#index, this.#tree] = [index, tree];
      const row = this.#row;
      const { leaves, leafValues } = Leafsum.predict(this.#model, row.values);
      const value = Leafsum.signed(leafValues[tree], this.#settings.decimals + 1);
      const href = this.#opener?.href(tree, Leafsum.rowState(row));
      fill(this, {
        ".cursor": { x: tree, y: index, visibility: null },
        ".reading": t("matrix.reading", { row: row.number, tree, leaf: leaves[tree], value }),
        ".open": href ? { href, text: t("matrix.open", { tree }) } : "",
      });
      return true;
    }

    #remember() {
      this.#address.set({ row: this.#row.number, tree: this.#tree });
    }

    #open() {
      this.#remember();
      this.#opener?.open(this.#tree, this.#row);
    }
  }

  customElements.define("leafsum-leaf-matrix", LeafMatrix);
}
