// Lines of cells as a file that a spreadsheet opens safely: Leafsum.csvText(lines).
{
  // A test holds Leafsum.asText to `as_text` in export/files.py.
  // oxlint-disable-next-line no-control-regex
  const FORMULA = /^([\t\r\n]|[\p{White_Space}\x1c-\x1f]*[=+\-@＝＋－＠])/u;
  const NUMBER = /^[+-]?\d+(\.\d+)?$/;

  Leafsum.asText = (text) => (FORMULA.test(text) && !NUMBER.test(text) ? `'${text}` : text);

  // A cell is text, a number, null, or {numeral}: a number that is already spelt.
  const field = (cell) => {
    const text = typeof cell === "string" ? Leafsum.asText(cell) : Number.isNaN(cell) ? "" : String(cell?.numeral ?? cell ?? "");
    return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };

  // Without the byte-order mark, Excel garbles Chinese.
  Leafsum.csvText = (lines) => `\ufeff${lines.map((line) => `${line.map(field).join(",")}\r\n`).join("")}`;
}
