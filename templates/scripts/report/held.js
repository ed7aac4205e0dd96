// The rows that report/held.py packed: Leafsum.heldRows(data, tableRows). As Leafsum.rows gives them, with
//   column(feature), prediction(output), target(column)   typed arrays, by index
//   loss, predictions, targets    a typed array or null, and how many columns the other two have
//   name(index)                   what a reader types for that row: its id, or else its number
//   find(text)                    {exact, near}: the indices of rows with that id, or else number
{
  Leafsum.heldRows = (data, tableRows) => {
    if (!data) return { count: 0, numbers: [], indexOf: () => -1 };
    const { gaps, ids, values, target, baseMargin, prediction, loss } = data;
    const count = gaps.length;
    let last = 0;
    const numbers = Float64Array.from(gaps, (gap) => (last += gap));
    const columnOf = (array) => (at) => array.subarray(at * count, (at + 1) * count);
    const across = (array, index) => {
      const line = new Float32Array(array.length / count);
      for (let at = 0; at < line.length; at++) line[at] = array[at * count + index];
      return line;
    };
    let lower;

    // A number is taken for a row's only if no row of the table, held or not, can have it as its id.
    const find = (text) => {
      const typed = text.trim();
      const numbered = (digits) => (/^\d+$/.test(digits) ? [numbers.indexOf(Number(digits))].filter((at) => at >= 0) : []);
      const narrow = typed.normalize("NFKC");
      if (!ids) return { exact: numbered(narrow.replace(/^#/, "")), near: [] };
      lower ??= ids.map((id) => id.normalize("NFKC").trim().toLowerCase());
      const sought = narrow.toLowerCase();
      const holding = [];
      for (let at = 0; at < count; at++) if (lower[at].includes(sought)) holding.push(at);
      const same = holding.filter((at) => ids[at] === typed);
      let exact = same.length ? same : holding.filter((at) => lower[at] === sought);
      if (!exact.length && narrow.startsWith("#")) exact = numbered(narrow.slice(1));
      else if (!holding.length && count === tableRows) exact = numbered(narrow);
      const taken = new Set(exact);
      return { exact, near: holding.filter((at) => !taken.has(at)) };
    };

    return {
      count,
      numbers,
      ids,
      loss,
      find,
      name: (at) => ids?.[at] || `${ids ? "#" : ""}${numbers[at]}`,
      whole: count === tableRows,
      predictions: prediction.length / count,
      targets: target ? target.length / count : 0,
      column: columnOf(values),
      prediction: columnOf(prediction),
      target: columnOf(target),
      indexOf: (number) => numbers.indexOf(number),
      at: (index) => ({ values: across(values, index), start: baseMargin ? across(baseMargin, index) : undefined }),
    };
  };
}
