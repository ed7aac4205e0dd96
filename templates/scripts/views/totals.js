// needs: views/sheet
// The explorer's sum for each output: intercept + leaves = margin, and the prediction.
//   Leafsum.totals(phrases, row, width), Leafsum.totalsPicture(phrases, row, width)
//   `row` is from Leafsum.explored.
{
  const { html, part, t, num } = Leafsum;
  const PICTURED = 12;
  const IN_VIEW = 4; // outputs, by styles/explorer.css

  const heads = ({ model }, { based }) => [
    t(based ? "explorer.base_margin" : "explorer.intercept"),
    t("explorer.leaves"),
    t("explorer.margin"),
    t(`explorer.link_${model.link}`),
  ];

  const cellsOf = (phrases, { start, result: { margin, prediction } }, output) => [
    num(start[output], phrases.decimals),
    Leafsum.signed(margin[output] - start[output], phrases.decimals),
    num(margin[output], phrases.decimals),
    output < prediction.length ? phrases.prediction(prediction, output) : null,
  ];

  // A number is never broken. As room runs out, they get smaller, then the terms go, then it scrolls.
  const sizeOf = (phrases, lines, width) => {
    const numbers = lines.flatMap((cells) => cells.slice(0, phrases.model.link === "argmax" ? 3 : 4));
    const longest = 1.25 * Leafsum.textWidth(numbers.reduce((a, b) => (b.length > a.length ? b : a))) + 6;
    const names = Number(lines.length > 1);
    const column = (count) => (0.68 * (width - 18)) / (count + names - 1);
    if (!names && 1.35 * longest <= column(4)) return "large";
    return longest <= column(4) ? "" : longest <= column(2) ? "brief" : "brief loose";
  };

  Leafsum.totals = (phrases, row, width) => {
    const { margin, prediction } = row.result;
    const several = margin.length > 1;
    const lines = phrases.outputs.map((_, output) => cellsOf(phrases, row, output));
    const line = ([start, leaves, sum, predicted], output) => {
      const name = several && html`<th scope="row"><button type="button" ${Leafsum.sets({ output })} aria-pressed="${String(output === row.output)}">${phrases.outputs[output]}</button></th>`;
      const rowspan = phrases.model.link === "argmax" && html` rowspan="${margin.length}"`;
      const last = predicted !== null && html`<td${rowspan}><output name="prediction" aria-live="${several && output !== row.output ? "off" : "polite"}" data-value="${prediction[output]}">${predicted}</output></td>`;
      return part(`total-${output}`, html`<tr${output === row.likeliest && html` class="likeliest"`}>${name}<td class="term start">${start}</td><td class="term leaves">${leaves}</td><td><output name="margin" aria-live="off" data-value="${margin[output]}">${sum}</output></td>${last}</tr>`);
    };
    const [start, leaves, sum, link] = heads(phrases, row);
    const likeliest = row.likeliest !== null && t("explorer.likeliest", { output: phrases.outputs[row.likeliest] });
    const cue = margin.length > IN_VIEW && html`<small>${t("explorer.scroll", { count: num(margin.length) })}</small>`;
    const verdict = (likeliest || cue) && html`<span>${likeliest}</span>${cue}`;
    return html`<div class="totals ${several && "several"} ${prediction.length > 30 && "many"} ${sizeOf(phrases, lines, width)}"><table class="sum">
      <thead><tr>${several && html`<th scope="col">${t("explorer.output")}</th>`}<th scope="col" class="term">${start}</th><th scope="col" class="term">${leaves}</th><th scope="col"><span class="term">= </span>${sum}</th><th scope="col">${link}</th></tr></thead>
      ${part("totals", html`<tbody>${lines.map(line)}</tbody>`)}</table>${verdict && html`<div class="verdict">${verdict}</div>`}</div>`;
  };

  // Of many outputs, it has the one shown and those with the largest margins.
  Leafsum.totalsPicture = (phrases, row, width) => {
    const { margin } = row.result;
    const ranked = [...margin.keys()].sort((a, b) => (b === row.output) - (a === row.output) || margin[b] - margin[a]);
    const line = (output) => ({
      kind: margin.length > 1 && output === row.output ? "moved" : "",
      cells: [(room) => (margin.length > 1 ? Leafsum.fitted(phrases.outputs[output], phrases.outputs, room, 2) : [""]), ...cellsOf(phrases, row, output)],
    });
    const lines = ranked.slice(0, PICTURED).sort((a, b) => a - b).map(line);
    if (ranked.length > PICTURED) lines.push({ cells: [() => [t("phrases.more", { count: num(ranked.length - PICTURED) })]] });
    return Leafsum.sheet({ header: [margin.length > 1 ? t("explorer.output") : "", ...heads(phrases, row)], lines, words: 0, width });
  };
}
