// needs: report/columns
// The rows that can be opened, to find, filter and sort. Its state is `find`; `sort`, `order` and
// `page`; a filter (`column`, `test`, `value`); and a set that a link chose: `only` (row numbers),
// `low` ≤ prediction < `high`, or `tie` (the index of a group). `find` looks past all of them.
{
  const { html, part, t, num, field, report } = Leafsum;
  const LINES = 15;
  const MENU = 200; // categories; of more, the name is typed
  const SIGNS = { equal: "=", other: "≠", below: "<", from: "≥" };
  // A missing value passes only the last.
  const TESTS = { equal: (a, b) => a === b, other: (a, b) => Math.abs(a - b) > 0, below: (a, b) => a < b, from: (a, b) => a >= b, missing: Number.isNaN };
  const NO_SET = { only: null, low: null, high: null, tie: null };
  const words = { start: "", read: (text) => text, write: String };

  const wantedIn = (column, value) => {
    if (column.names) return column.names.length > MENU ? column.names.indexOf(value.trim()) : Number(value);
    // The list prints commas between thousands, so they may be typed back.
    const number = Leafsum.parse(value.replace(/(?<=\d),(?=\d{3}(?!\d))/g, ""));
    return column.values instanceof Float32Array && number !== undefined ? Math.fround(number) : number;
  };

  const testsOf = ({ byKey }, { column: key, test, value, only, low, high, tie }) => {
    const { rows } = report.given;
    const [column, tests] = [byKey.get(key), []];
    if (column && (test === "missing" || column.names?.length <= MENU || value.trim())) {
      const wanted = wantedIn(column, value);
      tests.push((at) => TESTS[test](column.values[at], wanted));
    }
    if (only !== null) {
      const listed = new Set(only.split(",").filter(Boolean).map(Number));
      tests.push((at) => listed.has(rows.numbers[at]));
    }
    const { values } = byKey.get("prediction");
    if (low !== null) tests.push((at) => values[at] >= Math.fround(low));
    if (high !== null) tests.push((at) => values[at] < Math.fround(high));
    for (const [output, wanted] of report.data.ties.largest[tie]?.prediction.entries() ?? []) {
      const predicted = rows.prediction(output);
      tests.push((at) => predicted[at] === wanted);
    }
    return tests;
  };

  const sorted = (given, { sort, order }) => {
    if (given.sorted?.by !== `${sort} ${order}`) {
      const [{ values }, sign] = [given.byKey.get(sort), order === "descending" ? -1 : 1];
      const keys = Float64Array.from(values).map((value) => (Number.isNaN(value) ? Infinity : sign * value));
      const indices = new Uint32Array(keys.length).map((_, at) => at);
      given.sorted = { by: `${sort} ${order}`, indices: indices.sort((a, b) => keys[a] - keys[b] || a - b) };
    }
    return given.sorted.indices;
  };

  const matches = (given, state) => {
    const key = JSON.stringify({ ...state, page: 0 });
    if (given.matched?.key !== key) {
      const found = state.find.trim() && report.given.rows.find(state.find);
      const indices = found ? [...found.exact, ...found.near] : testsOf(given, state).reduce((kept, test) => kept.filter(test), sorted(given, state));
      given.matched = { key, indices, found };
    }
    return given.matched;
  };

  const filter = ({ byKey, options }, { column: key, test, value }) => {
    const column = byKey.get(key);
    const tests = Object.keys(TESTS).filter((name) => !column?.names || !["below", "from"].includes(name));
    const menu = (name, chosen, choices) => Leafsum.menu({ key: name, label: html`<span class="spoken">${t(`report_rows.${name}`)}</span>`, value: chosen, options: choices });
    const wanted = () =>
      column.names?.length <= MENU
        ? menu("value", Number(value), column.names.map((name, code) => [code, name]))
        : Leafsum.box({ key: "value", value, label: t("report_rows.value") });
    const unread = column && !column.names && test !== "missing" && value.trim() && wantedIn(column, value) === undefined;
    return html`${part("column", Leafsum.menu({ key: "column", label: t("report_rows.filter"), value: key, options: [["", t("report_rows.no_filter")], ...options] }))}
      ${column && menu("test", test, tests.map((name) => [name, SIGNS[name] ?? t("report_rows.is_missing")]))}${column && test !== "missing" && wanted()}
      ${unread && html`<span class="fault">${t("input.any_number")}</span>`}`;
  };

  const chosenSet = ({ only, low, high, tie }) => {
    const range = `${low === null ? "" : `${Leafsum.exact(low)} ≤ `}${t("report.prediction")}${high === null ? "" : ` < ${Leafsum.exact(high)}`}`;
    const size = report.data.ties.largest[tie]?.size;
    const name = size ? t("report_rows.tie", { count: num(size) }) : only !== null ? t("report_rows.chosen") : (low ?? high) !== null && range;
    return name && html`<p class="chosen">${name} ${Leafsum.button(t("report_rows.all"), NO_SET)}</p>`;
  };

  // The leading features join in as far as there is room.
  const columnsOf = ({ columns }, { sort, column }, width) => {
    const asked = columns.filter((each) => each.key !== "row" && (each.shown || each.key === sort || each.key === column));
    const room = Math.max(0, Math.floor((width - 150) / 100) - asked.length);
    return [...asked, ...columns.filter((each) => each.feature && !asked.includes(each)).slice(0, room)];
  };

  Leafsum.figure("row_table", {
    kind: "",
    widest: 1200,

    prepare(data) {
      const columns = report.columns();
      return { ...data, columns, byKey: new Map(columns.map((each) => [each.key, each])), options: columns.map(({ key, title }) => [key, title]) };
    },

    fields: ({ byKey }) => ({
      find: words,
      sort: field.choice(byKey.has("loss") ? "loss" : "row", [...byKey.keys()]),
      order: field.choice(byKey.has("loss") ? "descending" : "ascending", ["ascending", "descending"]),
      page: field.integer(0, 0),
      column: field.choice("", ["", ...byKey.keys()]),
      test: field.choice("equal", Object.keys(TESTS)),
      value: words,
      only: { ...words, start: null },
      low: field.number(null),
      high: field.number(null),
      tie: field.integer(null, 0, report.data.ties.largest.length - 1),
    }),

    settle(given, state, changes) {
      if ("column" in changes && !("value" in changes)) state.value = "";
      if (given.byKey.get(state.column)?.names && ["below", "from"].includes(state.test)) state.test = "equal";
      if (Object.keys(changes).some((key) => key !== "page")) state.page = 0;
      state.page = Math.min(state.page, Math.max(0, Math.ceil(matches(given, state).indices.length / LINES) - 1));
      return state;
    },

    draw(given, state, width) {
      const { rows } = report.given;
      const { indices, found } = matches(given, state);
      const [first, columns] = [state.page * LINES, columnsOf(given, state, width)];
      const shown = Array.from(indices.slice(first, first + LINES));
      const head = ({ key, title }) => {
        const order = key === state.sort && state.order === "descending" ? "ascending" : "descending";
        return html`<th scope="col"${key === state.sort && html` aria-sort="${state.order}"`}>${Leafsum.button(title, { sort: key, order })}</th>`;
      };
      const line = (at) => {
        const number = rows.numbers[at];
        const compare = Leafsum.href("#fig-compare", "fig-compare", { row: number });
        return html`<tr${number === given.current && html` aria-current="true"`}><th scope="row"><a href="${report.rowLink(number)}">${rows.name(at)}</a></th>${columns.map(
          ({ values, text }) => html`<td>${text(values[at])}</td>`,
        )}<td><a class="versus" href="${compare}" title="${t("report_rows.compare_this")}" aria-label="${t("report_rows.compare_this")}">⇄</a></td></tr>`;
      };
      const turn = (key, page, can) => html`<button type="button"${can ? html` ${Leafsum.sets({ page })}` : html` aria-disabled="true"`} name="${key}">${t(`report.${key}`)}</button>`;
      const counts = { first: num(first + 1), last: num(first + shown.length), total: num(indices.length) };
      const absent = found && !found.exact.length && !rows.whole && report.absence(state.find.trim());
      const unsure = found && found.only === undefined && indices.length > 0 && !absent && t(found.exact.length ? "report_rows.shared_id" : "report_rows.partial_id");
      const orders = ["ascending", "descending"].map((key) => [key, t(`report_rows.${key}`)]);
      return html`<div class="controls toolbar"><label class="find">${t("report_rows.find")} ${Leafsum.box({ key: "find", value: state.find, placeholder: t(rows.ids ? "report_rows.id_or_number" : "report_rows.number") })}</label>
          <span>${part("sort", Leafsum.menu({ key: "sort", label: t("report_rows.sort"), value: state.sort, options: given.options }))}
          ${Leafsum.menu({ key: "order", label: html`<span class="spoken">${t("report_rows.order")}</span>`, value: state.order, options: orders })}</span><span>${filter(given, state)}</span></div>
        ${!found && chosenSet(state)}${absent && html`<p class="doubt">${absent}</p>`}${unsure && html`<p class="hint unsure">${unsure}</p>`}
        <div class="scroll" tabindex="0"><table class="rows"><thead><tr>${head({ key: "row", title: rows.ids ? "ID" : t("phrases.row") })}${columns.map(head)}<th scope="col"><span class="spoken">${t("report_rows.compare")}</span></th></tr></thead><tbody>${shown.map(line)}</tbody></table></div>
        <div class="toolbar pager"><span class="count" role="status">${t(shown.length ? "report_rows.showing" : absent ? "report_rows.none_held" : "report_rows.no_match", counts)}</span>
          <span class="controls">${turn("previous", state.page - 1, first > 0)} ${turn("next", state.page + 1, first + LINES < indices.length)}</span></div>`;
    },

    table(given, state) {
      const { ids } = report.given.rows;
      const [row, ...columns] = given.columns;
      const cell = ({ values, names }, at) => names?.[values[at]] ?? (values instanceof Float32Array || Number.isNaN(values[at]) ? Leafsum.single(values[at]) : values[at]);
      const line = (at) => [row.values[at], ...(ids ? [ids[at]] : []), ...columns.map((each) => cell(each, at))];
      return [[row.title, ...(ids ? ["ID"] : []), ...columns.map(({ title }) => title)], ...Array.from(matches(given, state).indices, line)];
    },

    connect(element, signal) {
      let untyped = element.state;
      const note = ({ detail }) => {
        if (detail?.typing?.name !== "find") untyped = element.state;
      };
      const enter = ({ key, isComposing, target }) => {
        const only = matches(element.given, element.state).found?.only;
        if (key !== "Enter" || isComposing || target.name !== "find" || only === undefined) return;
        const { href } = Leafsum.resolve(report.rowLink(report.given.rows.numbers[only]));
        // The typing belongs to the row that it opens, so Back finds the list as it was before.
        Leafsum.address(element).set({ find: untyped.find || null, page: untyped.page || null });
        Leafsum.go(href);
      };
      addEventListener("leafsum-address", note, { signal });
      element.addEventListener("leafsum-change", note, { signal });
      element.addEventListener("keydown", enter, { signal });
      element.addEventListener("click", ({ target }) => target.matches("td") && target.parentElement.querySelector("a").click(), { signal });
    },
  });
}
