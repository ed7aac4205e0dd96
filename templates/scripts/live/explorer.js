// <leafsum-explorer>: one row, open to edits. Its address holds `row`, `output`, `from` (the
// ledger's first line), and `xN` for each edited feature N.
//   show(number)            shows that row, without edits; false if there is no such row
//   model, rows, phrases    see engine/decode.js and views/phrases.js
//   row, values, start      the row's number (null if there are no rows), with any edits applied
//   edited, output, result  `result` is Leafsum.predict's, with the output's `contributions`
//   "leafsum-change"        bubbles from the element after each change
{
  const { t, num, fill } = Leafsum;

  class Explorer extends HTMLElement {
    #settings = JSON.parse(this.dataset.settings);
    #address = Leafsum.address(this);
    #pager = this.querySelector(".strip input");
    #chosenOutput = null;
    #fields;
    #showNumber;
    #opener;
    #original;
    #axis;

    connectedCallback() {
      if (this.model) return;
      const settings = this.#settings;
      const address = this.#address;
      this.model = Leafsum.model(settings.model);
      this.rows = Leafsum.rows(settings.rows);
      this.phrases = new Leafsum.Phrases(this.model, settings);
      this.#opener = Leafsum.treeOpener(settings.model, settings.treesPage);
      this.#showNumber = Leafsum.stepper(this, "row", this.rows.numbers, (row) => this.show(row));
      this.#fields = new Leafsum.Fields(this, this.model, (feature, value) => {
        this.values[feature] = value;
        this.#changed();
      });
      this.#listen();

      const asked = [address.integer("row", null), settings.row, this.rows.numbers[0]];
      this.#load(asked.find((row) => this.rows.indexOf(row) >= 0) ?? null);
      this.model.features.forEach(({ categories }, feature) => {
        const value = Leafsum.parsed(address.get(`x${feature}`) ?? "none");
        const known = !categories?.length || Number.isNaN(value) || value in categories;
        if (value !== undefined && known) this.values[feature] = value;
      });
      this.#chosenOutput = address.integer("output", null, 0, this.model.outputs - 1);
      this.#pager.value = address.integer("from", 0, 0, Number(this.#pager.max));
      this.#fields.write(this.values);
      this.#paint();
      this.#revealOutput();
    }

    show(number) {
      if (this.rows.indexOf(number) < 0) return false;
      this.#reset(number);
      return true;
    }

    get edited() {
      return this.values.some(
        (value, feature) => !Object.is(value, this.#original.values[feature]),
      );
    }

    // As views/rows.js passes rows to a tree browser.
    get current() {
      return { number: this.edited ? null : this.row, values: this.values.slice() };
    }

    data() {
      const { contributions, margin, prediction } = this.result;
      const plain = (value) => (Number.isFinite(value) ? Number(Leafsum.typed(value)) : null);
      const term = (name, feature) => {
        const value = this.values[feature];
        const category = this.model.features[feature].categories?.[value];
        return [name, category ?? plain(value), plain(contributions[feature])];
      };
      return [
        [t("waterfall.term"), t("waterfall.value"), t("waterfall.amount")],
        [t("waterfall.bias"), null, plain(contributions.at(-1))],
        ...this.phrases.names.map(term),
        [t("waterfall.margin"), null, plain(margin[this.output])],
        [t("waterfall.prediction"), null, plain(prediction[this.output] ?? prediction[0])],
      ];
    }

    #listen() {
      this.querySelector(".reset").addEventListener("click", () => this.#reset(this.row));
      this.querySelectorAll(".sum button").forEach((button, output) => {
        button.addEventListener("click", () => {
          this.#chosenOutput = output;
          this.#axis = [];
          this.#changed();
        });
      });
      // Among hundreds of features, a bar is the quickest way to its field.
      this.querySelector(".steps").addEventListener("click", (event) => {
        const bar = event.target.closest("[data-feature]");
        if (bar) this.querySelector(`.field[data-index="${bar.dataset.feature}"] [name]`)?.focus();
      });
      this.#pager.addEventListener("input", () => {
        this.#address.set({ from: this.#pager.valueAsNumber || null });
        this.#paintLedger();
      });
      this.querySelector(".entries").addEventListener("click", (event) => {
        const link = event.target.closest("tr")?.querySelector("[href]");
        if (!link || !Leafsum.plainClick(event)) return;
        event.preventDefault();
        this.#opener.open(Number(link.textContent), this.current);
      });
    }

    #load(number) {
      const index = this.rows.indexOf(number);
      const missing = { values: new Float32Array(this.model.features.length).fill(NaN) };
      const { values, start = this.model.intercept } = index < 0 ? missing : this.rows.at(index);
      this.#original = { values, ...Leafsum.predict(this.model, values, start) };
      this.#axis = [];
      Object.assign(this, { row: number, values: values.slice(), start });
      this.#showNumber(number);
      const id = this.rows.ids?.[index];
      fill(this, { ".identity": id ? t("explorer.id", { id }) : "" });
    }

    #reset(number) {
      this.#load(number);
      this.#fields.write(this.values);
      this.#changed();
      this.#revealOutput();
    }

    // With many classes, the table of totals scrolls.
    #revealOutput() {
      const [totals, pressed] = [".totals", "[aria-pressed=true]"].map((s) =>
        this.querySelector(s),
      );
      if (pressed) totals.scrollTop = pressed.closest("tr").offsetTop - totals.clientHeight / 2;
    }

    #changed() {
      const state = {
        row: this.row === this.#settings.row ? null : this.row,
        output: this.#chosenOutput,
      };
      this.values.forEach((value, feature) => {
        const same = Object.is(value, this.#original.values[feature]);
        state[`x${feature}`] = same ? null : Leafsum.typed(value);
      });
      // The address comes first, because the ledger's links carry it.
      this.#address.set(state);
      this.#paint();
      this.dispatchEvent(new Event("leafsum-change", { bubbles: true }));
    }

    #paint() {
      const { model, values, start, phrases } = this;
      // Until the reader picks a class, it is the one that the unedited row is given.
      const classes = model.link === "softmax" || model.link === "argmax";
      const likeliest = classes ? Leafsum.link("argmax", this.#original.margin)[0] : 0;
      const output = (this.output = this.#chosenOutput ?? likeliest);
      const contributions = Leafsum.contributions(model, values, output, start);
      this.result = { ...Leafsum.predict(model, values, start), contributions };
      // The axis only grows during edits, so that a bar's movement means a change.
      const row = { ...this.result, values, output };
      this.#axis = Leafsum.paintWaterfall(
        this.querySelector(".waterfall"),
        phrases,
        row,
        this.#axis,
      );
      this.#fields.paint(values, this.#original.values, output);
      this.#paintTotals();
      this.#paintLedger();
    }

    #paintTotals() {
      const { start, phrases } = this;
      const { margin, prediction } = this.result;
      this.querySelectorAll(".sum tbody tr").forEach((line, output) => {
        const shown = (text, value) => ({ text, "data-value": value });
        const parts = {
          ".start": num(start[output], phrases.decimals),
          ".leaves": Leafsum.signed(margin[output] - start[output], phrases.decimals),
          "[name=margin]": shown(num(margin[output], phrases.decimals), margin[output]),
        };
        if (output < prediction.length) {
          parts["[name=prediction]"] = shown(
            phrases.prediction(prediction, output),
            prediction[output],
          );
        }
        if (margin.length > 1) parts.button = { "aria-pressed": String(output === this.output) };
        fill(line, parts);
      });
      for (const subject of this.querySelectorAll(".subject")) {
        Leafsum.set(subject, { text: margin.length > 1 ? phrases.outputs[this.output] : "" });
      }
    }

    #paintLedger() {
      const { values, start, output, result } = this;
      const state = this.#opener && Leafsum.rowState(this.current);
      const link = this.#opener && ((tree) => this.#opener.href(tree, state));
      const row = { values, start, output, result, original: this.#original };
      Leafsum.paintLedger(this.querySelector(".by-tree"), this.phrases, row, link);
    }
  }

  customElements.define("leafsum-explorer", Explorer);
}
