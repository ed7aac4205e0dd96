// The numbers of a figure or a table, as a file that a spreadsheet opens safely.
//   Leafsum.csv(figure)
{
  const NUMBER = /^[+-]?\d+(\.\d+)?(e[+-]?\d+)?%?$/;

  // The page writes −1,234.5, which a spreadsheet would take for text.
  const typed = (cell) => {
    const text = cell.textContent.trim();
    const bare = /^[+−]?\d{1,3}(,\d{3})+(\.\d+)?$/.test(text) ? text.replaceAll(",", "") : text;
    const plain = bare.replaceAll("−", "-");
    return NUMBER.test(plain) ? plain : text;
  };

  const rowsOf = (figure) => {
    const live = [...figure.querySelectorAll(".drawing > *")].find((element) => element.data);
    const given = figure.querySelector(".figure-data");
    if (given) return live ? live.data() : JSON.parse(given.textContent);
    return [...figure.querySelectorAll("tr")].map((row) => [...row.cells].map(typed));
  };

  const field = (value) => {
    let text = Number.isNaN(value) ? "" : String(value ?? "");
    // A spreadsheet would run it as a formula.
    if (typeof value === "string" && /^\s*[=+\-@]/.test(text) && !NUMBER.test(text)) text = `'${text}`;
    return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };

  // Without the byte-order mark, Excel garbles Chinese.
  Leafsum.csv = (figure) =>
    `\ufeff${rowsOf(figure).map((row) => `${row.map(field).join(",")}\r\n`).join("")}`;
}
