// <leafsum-compare>: the explorer's row, edits included, against another. Its address holds `row`.
//   open(number)   takes that row as the other, and brings itself into view
{
  const { t, num, fill } = Leafsum;

  class Compare extends HTMLElement {
    #settings = JSON.parse(this.dataset.settings);
    #address = Leafsum.address(this);
    #explorer = document.querySelector("leafsum-explorer");
    #showNumber;
    #other;
    #parts;

    connectedCallback() {
      const { rows } = this.#explorer.given;
      this.#showNumber = Leafsum.workStepper(this, "row", rows.numbers, (row) => this.#choose(row));
      this.#explorer.addEventListener("leafsum-change", () => this.#paint());
      const asked = Leafsum.indexIn(this.#address, "row", null);
      this.#choose(rows.indexOf(asked) < 0 ? this.#settings.row : asked);
    }

    open(number) {
      this.#choose(number);
      this.querySelector(".summary").focus({ preventScroll: true });
      this.closest("figure").scrollIntoView();
    }

    data() {
      return Object.entries(this.#parts).flatMap(([key, lines]) => [
        Array.from(this.querySelectorAll(`.${key} thead th`), (cell) => cell.textContent),
        ...lines,
      ]);
    }

    #choose(number) {
      const { model, rows } = this.#explorer.given;
      const { values, start = model.intercept } = rows.at(rows.indexOf(number));
      this.#other = { number, values, start, ...Leafsum.predict(model, values, start), shares: [] };
      this.#showNumber(number);
      this.#address.set({ row: number === this.#settings.row ? null : number });
      this.#paint();
    }

    // A line is [name, the first row's text, the second's, the second's amount less the first's].
    #largest(amounts, describe, rest) {
      const order = [...amounts.keys()].filter((at) => amounts[at]);
      order.sort((a, b) => Math.abs(amounts[b]) - Math.abs(amounts[a]));
      const others = order.splice(this.#settings.lines);
      const lines = order.map((at) => [...describe(at), amounts[at]]);
      const sum = others.reduce((total, at) => total + amounts[at], 0);
      return others.length ? [...lines, [t(rest, { count: num(others.length) }), "", "", sum]] : lines;
    }

    #treeLine(tree, both) {
      const { model, phrases } = this.#explorer.given;
      const paths = both.map(({ values }) => Leafsum.path(model, tree, values));
      const step = paths[0].findIndex((node, at) => node !== paths[1][at]);
      const node = paths[0][step - 1];
      const feature = model.feature[node];
      const test = ({ values }, at) =>
        Number.isNaN(values[feature]) || model.categorySets.has(node)
          ? phrases.value(feature, values[feature])
          : phrases.test(node, phrases.holds(node, paths[at][step]));
      return [t("report.tree_asks", { tree, name: phrases.names[feature] }), ...both.map(test)];
    }

    #paint() {
      const { model, phrases, rows } = this.#explorer.given;
      const { output, result, values, start, number: row, edited } = Leafsum.explored(this.#explorer);
      const both = [{ ...result, values, start }, this.#other];
      const [first, second] = both;
      const shares = (second.shares[output] ??= Leafsum.contributions(model, second.values, output, second.start));
      const whole = (key, field) => {
        const [a, b] = both.map((each) => each[field][output]);
        return [t(key), num(a, phrases.decimals), num(b, phrases.decimals), b - a];
      };
      const own = (tree) => model.treeOutput[tree] === output;
      const trees = [...model.treeOutput.keys()];
      const largest = {
        by_feature: this.#largest(
          phrases.names.map((_, at) => shares[at] - first.contributions[at]),
          (at) => [phrases.names[at], ...both.map((each) => phrases.value(at, each.values[at]))],
          "report.other_features",
        ),
        by_tree: this.#largest(
          trees.map((tree) => own(tree) * (second.leafValues[tree] - first.leafValues[tree])),
          (tree) => this.#treeLine(tree, both),
          "report.other_trees",
        ),
      };
      const starts = rows.at(0).start ? [whole("explorer.base_margin", "start")] : [];
      const titles = {
        ".first": t(edited ? "report.row_edited" : "report.row_number", { row }),
        ".second": t("report.row_number", { row: second.number }),
      };
      this.#parts = {};
      for (const [key, lines] of Object.entries(largest)) {
        this.#parts[key] = [...starts, ...lines, whole("waterfall.margin", "margin")];
        fill(this.querySelector(`.${key} thead`), titles);
        this.#paintLines(this.querySelector(`.${key} tbody`), this.#parts[key], phrases.decimals);
      }
      const parted = trees.filter((tree) => own(tree) && first.leaves[tree] !== second.leaves[tree]);
      fill(this, {
        ".subject": model.outputs > 1 ? t("report.margin_of", { name: phrases.outputs[output] }) : "",
        ".parted": t("report.parted", { count: num(parted.length), trees: num(trees.filter(own).length) }),
      });
    }

    #paintLines(body, lines, decimals) {
      const largest = Math.max(...lines.map((line) => Math.abs(line[3]))) || 1;
      Leafsum.repeat(body, lines, (line, [name, first, second, amount]) => {
        const style = `--share: ${Math.round((100 * Math.abs(amount)) / largest)}%`;
        const bar = { text: Leafsum.signed(amount, decimals), "data-negative": String(amount < 0), style };
        fill(line, { th: name, ".first": first, ".second": second, ".amount": bar });
      });
    }
  }

  customElements.define("leafsum-compare", Compare);
}
