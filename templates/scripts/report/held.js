// The rows that report/held.py packed: Leafsum.heldRows(data, {tableRows, repeated}).
// As Leafsum.rows gives them, with
//   column(feature), prediction(output), target(column)   typed arrays, by index
//   loss, predictions, targets    a typed array or null, and how many columns the other two have
//   name(index)                   what a reader types for that row: its id, or else its number
//   find(text)                    {exact, near, only}: the indices of rows with that id or #number, of
//       those whose id contains it, and of the one row that it can mean, if there is one
{
  Leafsum.heldRows = (data, { tableRows, repeated }) => {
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

    const shared = new Set(repeated);
    const name = (at) => (shared.has(ids?.[at]) ? `${ids[at]} #${numbers[at]}` : ids?.[at] || `${ids ? "#" : ""}${numbers[at]}`);

    // Among ids, a bare number is never a row's number: a mistyped id would open someone else.
    const find = (text) => {
      const typed = text.trim();
      const numbered = (digits) => (/^\d+$/.test(digits) ? [numbers.indexOf(Number(digits))].filter((at) => at >= 0) : []);
      const narrow = typed.normalize("NFKC");
      const byNumber = (exact) => ({ exact, near: [], only: exact[0] });
      if (!ids) return byNumber(numbered(narrow.replace(/^#/, "")));
      lower ??= ids.map((id) => id.normalize("NFKC").trim().toLowerCase());
      const sought = narrow.toLowerCase();
      const holding = [];
      for (let at = 0; at < count; at++) if (lower[at].includes(sought)) holding.push(at);
      const same = holding.filter((at) => ids[at] === typed);
      const exact = same.length ? same : holding.filter((at) => lower[at] === sought);
      const marked = numbered(narrow.match(/#(\d+)$/)?.[1]).filter((at) => /^#\d+$/.test(narrow) || name(at) === typed);
      if (!exact.length && marked.length) return byNumber(marked);
      const taken = new Set(exact);
      return { exact, near: holding.filter((at) => !taken.has(at)), only: exact.length === 1 && !shared.has(ids[exact[0]]) ? exact[0] : undefined };
    };

    return {
      count,
      numbers,
      ids,
      loss,
      find,
      name,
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
