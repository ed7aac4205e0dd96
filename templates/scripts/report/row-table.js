// <leafsum-row-table>: finds, filters and sorts the explorer's rows. Its address holds `page`, and
// each control's name with its text or its index.
{
  const { t, num, set } = Leafsum;
  // In the order of the menu. A missing value passes only the last.
  const TESTS = [(a, b) => a === b, (a, b) => Math.abs(a - b) > 0, (a, b) => a < b, (a, b) => a >= b, Number.isNaN];
  const MISSING = TESTS.length - 1;

  class RowTable extends HTMLElement {
    #settings = JSON.parse(this.dataset.settings);
    #address = Leafsum.address(this);
    #explorer = document.querySelector("leafsum-explorer");
    #controls = Object.fromEntries(
      Array.from(this.querySelectorAll("input, select"), (control) => [control.name, control]),
    );
    #defaults = { sort: this.#settings.sort, order: Number(this.#settings.sort > 0) };
    #columns;
    #matches; // indices of the rows that pass, in order
    #page;

    connectedCallback() {
      const results = Leafsum.data(this.#settings.results);
      const { values, width } = Leafsum.data(JSON.parse(this.#explorer.dataset.given).rows);
      this.#columns = this.#settings.columns.map((column, at) => ({
        ...column,
        at: column.kind === "feature" ? (row) => values[row * width + column.feature] : (row) => results[`c${at}`][row],
      }));
      for (const [name, control] of Object.entries(this.#controls)) {
        if (name === "category") this.#offerCategories();
        if (!control.options) control.value = this.#address.get(name) ?? "";
        else control.selectedIndex = Leafsum.indexIn(this.#address, name, this.#defaults[name] ?? 0, control.length - 1);
      }
      this.#listen();
      this.#explorer.amend({ note: (row) => this.#truth(row) });
      this.#select(Leafsum.indexIn(this.#address, "page", 0));
    }

    data() {
      const { ids } = this.#explorer.given.rows;
      const [row, ...columns] = this.#columns;
      const cell = (column, index) => {
        const value = column.at(index);
        if (Number.isNaN(value)) return null;
        return column.names?.[value] ?? (column.kind === "target" ? value : Number(Leafsum.typed(value)));
      };
      const line = (index) => [row.at(index), ...(ids ? [ids[index]] : []), ...columns.map((each) => cell(each, index))];
      return [[row.title, ...(ids ? ["ID"] : []), ...columns.map(({ title }) => title)], ...this.#matches.map(line)];
    }

    get #filtered() {
      return this.#columns[this.#controls.column.selectedIndex - 1];
    }

    #listen() {
      this.addEventListener("input", ({ target }) => {
        if (target.name === "column") this.#offerCategories();
        this.#select(0);
      });
      this.#controls.find.addEventListener("keydown", ({ key, isComposing }) => {
        if (key === "Enter" && !isComposing) this.querySelector("tbody a")?.click();
      });
      for (const [name, step] of [["previous", -1], ["next", 1]]) {
        this.querySelector(`[name=${name}]`).addEventListener("click", () => this.#turnTo(this.#page + step));
      }
      this.querySelector("tbody").addEventListener("click", (event) => {
        const number = Number(event.target.closest("tr")?.querySelector("a").textContent);
        if (event.target.matches("button")) document.querySelector("leafsum-compare").open(number);
        if (!event.target.matches("a") || !Leafsum.plainClick(event)) return;
        event.preventDefault();
        this.#explorer.set({ row: number });
        set(this.#explorer, { tabindex: -1 }).focus({ preventScroll: true });
        this.#explorer.closest("figure").scrollIntoView();
      });
      this.#explorer.addEventListener("leafsum-change", () => this.#markOpenRow());
    }

    #offerCategories() {
      const { category, test } = this.#controls;
      const names = this.#filtered?.names;
      Leafsum.repeat(category, names ?? [""], (option, text) => set(option, { text }));
      // Categories have no order.
      for (const option of [...test.options].slice(2, MISSING)) option.disabled = Boolean(names);
      if (test.selectedOptions[0].disabled) test.selectedIndex = 0;
    }

    #filter() {
      const { test, value, category } = this.#controls;
      const column = this.#filtered;
      const compares = column && test.selectedIndex !== MISSING;
      const typed = value.value.normalize("NFKC").trim().replace("−", "-");
      // The table prints commas between thousands, so they may be typed back.
      const number = Number(typed.replace(/(?<=\d),(?=\d{3}(?!\d))/g, "") || NaN);
      const single = column?.kind !== "row" && column?.kind !== "target";
      const wanted = column?.names ? category.selectedIndex : single ? Math.fround(number) : number;
      const unreadable = compares && Number.isNaN(wanted);
      set(test, { hidden: !column });
      set(category, { hidden: !compares || !column.names });
      set(value, { hidden: !compares || Boolean(column.names), "aria-invalid": Boolean(unreadable && typed) && "true" });
      if (!column || (unreadable && !typed)) return () => true;
      return (row) => TESTS[test.selectedIndex](column.at(row), wanted);
    }

    #select(page) {
      const { numbers, ids } = this.#explorer.given.rows;
      const { find, sort, order } = this.#controls;
      const sought = find.value.trim().toLowerCase();
      const exact = (row) => String(numbers[row]) === sought || ids?.[row].toLowerCase() === sought;
      const found = (row) => !sought || exact(row) || ids?.[row].toLowerCase().includes(sought);
      const rows = [...numbers.keys()].filter(found).filter(this.#filter());
      const [{ at }, sign] = [this.#columns[sort.selectedIndex], order.selectedIndex ? -1 : 1];
      rows.sort((a, b) => Number.isNaN(at(a)) - Number.isNaN(at(b)) || sign * (at(a) - at(b)) || 0);
      this.#matches = sought ? [...rows.filter(exact), ...rows.filter((row) => !exact(row))] : rows;
      for (const [name, control] of Object.entries(this.#controls)) {
        const [state, usual] = control.options ? [control.selectedIndex, this.#defaults[name] ?? 0] : [control.value, ""];
        this.#address.set({ [name]: state === usual ? null : state });
      }
      this.#turnTo(page);
    }

    #text(column, row) {
      const { phrases } = this.#explorer.given;
      const value = column.at(row);
      if (Number.isNaN(value)) return t("phrases.missing");
      if (column.names) return column.names[value];
      if (column.kind === "feature") return phrases.value(column.feature, value);
      if (column.kind === "prediction") return phrases.prediction([value], 0);
      return Leafsum.short(value, column.kind === "loss" ? 3 : 7);
    }

    #turnTo(page) {
      const { numbers, ids } = this.#explorer.given.rows;
      const { lines } = this.#settings;
      const total = this.#matches.length;
      const last = Math.max(0, Math.ceil(total / lines) - 1);
      this.#page = Math.min(Math.max(page, 0), last);
      this.#address.set({ page: this.#page || null });
      const rows = this.#matches.slice(this.#page * lines, (this.#page + 1) * lines);

      const sorted = this.#columns[this.#controls.sort.selectedIndex];
      const leads = (column) => column === sorted || column === this.#filtered;
      const columns = this.#columns.slice(1).filter((column) => column.shown || leads(column));
      const late = (column) => column.kind === "feature" && !leads(column);
      columns.sort((a, b) => late(a) - late(b));
      // The row's number and its button stay. The cells after them depend on the columns in view.
      const write = (line, tag, texts) => {
        const cells = texts.map((text) => set(document.createElement(tag), { text }));
        line.replaceChildren(...[...line.children].slice(0, 2), ...cells);
        return cells.slice(ids ? 1 : 0);
      };
      const head = this.querySelector("thead tr");
      const titles = write(head, "th", [...(ids ? ["ID"] : []), ...columns.map(({ title }) => title)]);
      const direction = this.#controls.order.selectedIndex ? "descending" : "ascending";
      [this.#columns[0], ...columns].forEach((column, at) => {
        set(at ? titles[at - 1] : head.firstElementChild, { scope: "col", "aria-sort": column === sorted && direction });
      });
      Leafsum.repeat(this.querySelector("tbody"), rows, (line, row) => {
        const href = Leafsum.href("", "fig-explorer", { row: numbers[row] });
        Leafsum.fill(line, { a: { text: numbers[row], href } });
        write(line, "td", [...(ids ? [ids[row]] : []), ...columns.map((column) => this.#text(column, row))]);
      });
      const first = this.#page * lines;
      const counts = { first: num(first + 1), last: num(first + rows.length), total: num(total) };
      Leafsum.fill(this, {
        ".count": t(total ? "report.showing" : "report.no_match", counts),
        "[name=previous]": { "aria-disabled": String(!this.#page) },
        "[name=next]": { "aria-disabled": String(this.#page === last) },
      });
      this.#markOpenRow();
    }

    #markOpenRow() {
      for (const link of this.querySelectorAll("tbody a")) {
        set(link, { "aria-current": Number(link.textContent) === this.#explorer.state.row && "true" });
      }
    }

    #truth(row) {
      const { rows } = this.#explorer.given;
      const targets = this.#columns.filter(({ kind, shown }) => kind === "target" && shown);
      const said = (column) => t("report.truth", { name: column.title, value: this.#text(column, rows.indexOf(row)) });
      return targets.map(said).join(" · ");
    }
  }

  customElements.define("leafsum-row-table", RowTable);
}
