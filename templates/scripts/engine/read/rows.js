// needs: engine/read/document
// Rows pasted from a spreadsheet, or CSV, with their header.
//   Leafsum.readRows(text, model)
//     -> {values, byName, unused}: one Float32Array for each row, whether columns were matched by
//        name or by position, and the headings that match no feature. Throws a Leafsum.Refusal.
{
  const { parse, refuse } = Leafsum;
  const MOST = { rows: 1000, leaves: 5_000_000, cells: 1_000_000, signs: 20_000_000 };
  const MISSING = /^(|#?n\/?a|-?nan|null|none|<na>)$/i;
  const WORDS = new Map([["true", 1], ["false", 0]]);
  const shown = (text) => (text.length > 40 ? `${text.slice(0, 40)}…` : text);
  const loosely = (name) => name.trim().toLowerCase().replace(/[\s_]+/g, "_");

  // Each line that holds something, with its number.
  const split = (text, most) => {
    const [first] = text.replace(/^[\r\n]+/, "").split("\n", 1);
    const separator = ["\t", ",", ";"].find((sign) => first.includes(sign)) ?? "\t";
    const cell = new RegExp(`(?:"([^"]*(?:""[^"]*)*)"|([^${separator}\\r\\n]*))(${separator}|\\r\\n?|\\n|$)`, "y");
    const lines = [];
    let [cells, number, read] = [[], 1, 0];
    for (let ended = false; !ended; ) {
      const [, quoted, plain, end] = cell.exec(text);
      cells.push(quoted?.replaceAll('""', '"') ?? plain);
      if (++read > MOST.cells) refuse("many_cells");
      if (end === separator) continue;
      if (cells.some((each) => each.trim())) lines.push({ number, cells });
      if (lines.length > most + 1) refuse("many_rows", { most: Leafsum.num(most) });
      [cells, number, ended] = [[], number + 1, !end];
    }
    return lines;
  };

  // Each feature's column, or -1.
  const byName = (header, features) => {
    const [exact, loose] = [String, loosely].map((key) => Map.groupBy(header.keys(), (column) => key(header[column])));
    const alike = Map.groupBy(features, ({ name }) => loosely(name));
    return features.map(({ name }) => {
      const columns = exact.get(name) ?? (alike.get(loosely(name)).length === 1 && loose.get(loosely(name)));
      if (columns?.length > 1) refuse("repeated_column", { name: shown(name) });
      return columns?.[0] ?? -1;
    });
  };

  // A first line with numbers is a row, unless it names the features, or is pandas' 0, 1, 2.
  const isRow = (line, { features, named }) => {
    const cells = line.map((cell) => cell.trim());
    const headings = new Set(cells);
    const found = features.filter(({ name }) => headings.has(name));
    if (found.length === features.length || found.some(({ name }) => parse(name) === undefined)) return false;
    if (!named && cells.length > 1 && cells.every((cell, at) => cell === String(at))) return false;
    return cells.length === features.length && cells.some((cell) => parse(cell) !== undefined);
  };

  const reader = ({ name, categorical, categories }) => {
    const codes = new Map(categories?.map((category, code) => [category, code]));
    return (text, line) => {
      const plain = text.trim();
      // With a point after them, commas can only mark thousands.
      const number = WORDS.get(plain.toLowerCase()) ?? parse(/^-?\d{1,3}(,\d{3})+\.\d+$/.test(plain) ? plain.replaceAll(",", "") : plain);
      const code = codes.get(text) ?? codes.get(plain) ?? (number === undefined ? undefined : codes.get(String(number)));
      if (code !== undefined) return code;
      if (MISSING.test(plain)) return NaN;
      const place = { text: shown(plain), name: shown(name), line };
      if (categories) refuse("unknown_category", place);
      if (categorical && !(Number.isInteger(number) && number >= 0)) refuse("not_a_code", place);
      return Number.isFinite(Math.fround(number)) ? number : refuse("not_a_number", place);
    };
  };

  Leafsum.readRows = (text, model) => {
    const { features } = model;
    if (text.length > MOST.signs) refuse("many_cells");
    const lines = split(text.replace(/^\ufeff/, ""), Math.min(MOST.rows, Math.floor(MOST.leaves / model.trees)));
    const header = lines[0]?.cells ?? refuse("no_rows");
    const bare = isRow(header, model);
    let columns = bare ? [] : byName(header, features);
    const named = !bare && (model.named || columns.some((column) => column >= 0));
    if (named) {
      // A feature that no tree tests cannot change a prediction.
      const tested = new Set(model.feature);
      const absent = features.filter((_, at) => columns[at] < 0 && tested.has(at)).map(({ name }) => shown(name));
      if (absent.length) refuse("absent_columns", { names: absent.slice(0, 5).join(", ") + (absent.length > 5 ? ", …" : "") });
    } else {
      if (header.length !== features.length) refuse("column_count", { found: header.length, wanted: features.length });
      columns = [...features.keys()];
    }
    const rows = lines.slice(bare ? 0 : 1);
    if (!rows.length) refuse("no_rows");
    if (rows.length * features.length > MOST.cells) refuse("many_cells");
    const readers = features.map(reader);
    const values = rows.map(({ number, cells }) => {
      if (cells.length !== header.length) refuse("ragged", { line: number, found: cells.length, wanted: header.length });
      return Float32Array.from(columns, (column, at) => (column < 0 ? NaN : readers[at](cells[column], number)));
    });
    const taken = new Set(columns);
    return { values, byName: named, unused: header.filter((cell, column) => !taken.has(column) && cell.trim()).map(shown) };
  };
}
