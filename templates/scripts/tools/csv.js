// The numbers of a figure or a table, as it is shown: Leafsum.csv(figure).
{
  // The page writes −1,234.5, which a spreadsheet would take for text.
  const cellOf = (cell) => {
    const text = cell.textContent.trim();
    const bare = /^[+−]?\d{1,3}(,\d{3})+(\.\d+)?$/.test(text) ? text.replaceAll(",", "") : text;
    const numeral = bare.replaceAll("−", "-");
    return /^[+-]?\d+(\.\d+)?(e[+-]?\d+)?%?$/.test(numeral) ? { numeral } : text;
  };

  const linesOf = (figure) => {
    const live = Leafsum.liveIn(figure);
    if (live) return live.data();
    const given = figure.querySelector(".figure-data");
    return given ? JSON.parse(given.textContent) : [...figure.querySelectorAll("tr")].map((row) => [...row.cells].map(cellOf));
  };

  Leafsum.liveIn = (figure) => [...figure.querySelectorAll(".instrument")].find((element) => element.data);

  Leafsum.csv = (figure) => Leafsum.csvText(linesOf(figure));
}
