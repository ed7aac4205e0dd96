// needs: views/tree
// One tree's text dump with its fields numbered, above the drawn tree.
{
  const { html } = Leafsum;
  const FIELD = /(?<id>\d+:)|(?<question>\[.*?\])|(?<key>\w+)=[^,]+/g;
  const LINE = 24;
  const BADGES = 26; // the room above a line for the numbers of its new fields
  const LEAST_LETTER = 7;

  // A line too long for the width goes on, further in, after a space or a comma.
  const broken = (line, most) => {
    const indent = " ".repeat(line.search(/\S/) + 2);
    const lines = [];
    for (const piece of line.split(/(?<=,|\] )/)) {
      if (lines.length && (lines.at(-1) + piece).length <= most) lines.push(lines.pop() + piece);
      else lines.push(lines.length ? indent + piece : piece);
    }
    return lines.map((each) => each.trimEnd());
  };

  const dump = (whole, width) => {
    const lines = whole.flatMap((line) => broken(line, (width - 16) / LEAST_LETTER));
    const letter = Math.min((width - 16) / Math.max(...lines.map((line) => line.length)), 8.5);
    const place = (letters) => (letter * letters).toFixed(1);
    const numbered = new Set();
    let y = 4;
    const drawn = lines.map((line) => {
      const fresh = [...line.matchAll(FIELD)].flatMap((field) => {
        const kind = field.groups.key ?? (field.groups.id ? "id" : "question");
        return numbered.has(kind) ? [] : [[field, numbered.add(kind).size]];
      });
      y += LINE + (fresh.length ? BADGES : 0);
      const badges = fresh.map(
        ([field, number]) => html`<g transform="translate(${place(field.index)})"><rect y="-15" width="${place(field[0].length)}" height="21" rx="3"/>
          <circle cx="8" cy="-28" r="9"/><text class="badge" x="8" y="-23.5">${number}</text></g>`,
      );
      const text = line.trimStart();
      return html`<g transform="translate(8 ${y})">${badges}<text class="code" x="${place(line.length - text.length)}" textLength="${place(text.length)}">${text}</text></g>`;
    });
    return Leafsum.chart({ width, height: y + 20, kind: "dump" }, drawn);
  };

  Leafsum.figure("annotated_dump", {
    kind: "",
    prepare: Leafsum.opened,
    draw: (given, _, width) => html`${dump(given.lines, width)}${Leafsum.tree(given, { tree: given.tree }, width)}`,
    table: (given) => Leafsum.treeTable(given, { tree: given.tree }),
    about: (given) => Leafsum.treeWords(given, { tree: given.tree })[0],
  });
}
