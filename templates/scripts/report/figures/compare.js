// The gap between the open row's margin and another's, split by feature and by tree. Trees are
// gathered under the feature whose question parts the two rows, so that none is hidden.
// Its state is `row`, `asks` (the feature whose trees are listed) and `all`.
{
  const { html, t, num, field, report } = Leafsum;
  const FEWEST = 8;
  const REST = 0.05; // the most that the last line may hold of all that moves
  const sum = (amounts) => amounts.reduce((total, amount) => total + amount, 0);

  const otherRow = (given, number, output) => {
    const { model } = report.given;
    if (given.other?.number !== number) {
      const row = Leafsum.rowOf(report.given, number);
      given.other = { ...row, ...Leafsum.predict(model, row.values, row.start), shares: [] };
    }
    const { values, start, shares } = given.other;
    return { ...given.other, contributions: (shares[output] ??= Leafsum.contributions(model, values, output, start)) };
  };

  const treeLine = (tree, both) => {
    const { model, phrases } = report.given;
    const paths = both.map(({ values }) => Leafsum.path(model, tree, values));
    const step = paths[0].findIndex((node, at) => node !== paths[1][at]);
    const node = paths[0][step - 1];
    const feature = model.feature[node];
    const test = ({ values }, at) =>
      Number.isNaN(values[feature]) || model.categorySets.has(node) ? phrases.value(feature, values[feature]) : phrases.test(node, phrases.holds(node, paths[at][step]));
    const name = t("report_rows.tree_asks", { tree: phrases.tree(tree), name: phrases.names[feature] });
    return { feature, name, cells: () => both.map(test), amount: both[1].leafValues[tree] - both[0].leafValues[tree] };
  };

  const bySize = (lines) => lines.sort((a, b) => Math.abs(b.amount) - Math.abs(a.amount));

  const compared = (given, state) => {
    const { model, phrases } = report.given;
    const { output, result, ...open } = given.open;
    const both = [{ ...open, ...result }, otherRow(given, state.row, output)];
    const values = (feature) => () => both.map((row) => phrases.value(feature, row.values[feature]));
    const whole = (key, amounts) => ({ name: t(key), cells: () => amounts.map((each) => num(each, phrases.decimals)), amount: amounts[1] - amounts[0] });
    const trees = Leafsum.treesOf(model, output);
    const parted = bySize(trees.filter((tree) => both[0].leaves[tree] !== both[1].leaves[tree]).map((tree) => treeLine(tree, both)));
    const gathered = ([feature, lines]) => {
      const name = t("report_rows.trees_asking", { name: phrases.names[feature], count: num(lines.length) });
      return { feature, name, cells: values(feature), amount: sum(lines.map(({ amount }) => amount)), lines };
    };
    const moved = (at) => ({ name: phrases.names[at], cells: values(at), amount: both[1].contributions[at] - both[0].contributions[at] });
    return {
      both,
      parted,
      trees: trees.length,
      starts: open.based ? [whole("explorer.base_margin", both.map(({ start }) => start[output]))] : [],
      margin: whole("waterfall.margin", both.map(({ margin }) => margin[output])),
      byFeature: bySize(report.given.used.map(moved).filter(({ amount }) => amount)),
      byTree: bySize([...Map.groupBy(parted, ({ feature }) => feature)].map(gathered)),
    };
  };

  const leading = (lines) => {
    const sizes = lines.map(({ amount }) => Math.abs(amount));
    let [count, rest] = [lines.length, REST * sum(sizes)];
    while (count > FEWEST && (rest -= sizes[count - 1]) >= 0) count--;
    if (count >= lines.length - 1) return lines;
    const name = t("report_rows.other_features", { count: num(lines.length - count) });
    return [...lines.slice(0, count), { name, cells: () => ["", ""], amount: sum(lines.slice(count).map(({ amount }) => amount)), rest: true }];
  };

  const header = (key, both) => [t(`report_rows.${key}`), ...both.map((row) => report.given.phrases.subject(row)), t("report_rows.difference")];

  Leafsum.figure("compare", {
    kind: "",
    widest: 1200,

    fields() {
      const { rows } = report.given;
      const [{ values }] = report.columns().filter(({ key }) => key === "prediction");
      const distance = (at) => Math.abs(values[at] - values[0]);
      const farthest = values.reduce((best, _, at) => (distance(at) >= distance(best) ? at : best), 0);
      return { row: { ...field.among(rows.numbers[farthest], rows.numbers, "row"), typed: report.typedRow() }, asks: field.integer(null, 0), all: field.flag() };
    },

    draw(given, state) {
      const { model, phrases } = report.given;
      const { both, parted, trees, starts, margin, byFeature, byTree } = compared(given, state);
      const table = (key, lines) => {
        const listed = [...starts, ...(state.all ? lines : leading(lines)), margin];
        const largest = Math.max(...listed.map(({ amount }) => Math.abs(amount))) || 1;
        const line = (each, kind) => {
          const opened = each.lines && state.asks === each.feature;
          const name = each.lines
            ? html`<button type="button" aria-expanded="${String(opened)}" ${Leafsum.sets({ asks: opened ? null : each.feature })}>${each.name}</button>`
            : each.rest ? Leafsum.button(each.name, { all: 1 }) : each.name;
          return html`<tr class="${kind}"><th scope="row">${name}</th>${each.cells().map((cell) => html`<td>${cell}</td>`)}<td class="amount" data-value="${each.amount}" data-negative="${String(each.amount < 0)}" style="--share:${Math.round(
            (100 * Math.abs(each.amount)) / largest,
          )}%">${Leafsum.signed(each.amount, phrases.decimals)}</td></tr>${opened && each.lines.map((tree) => line(tree, "within"))}`;
        };
        return html`<table class="${key}"><thead><tr>${header(key, both).map((name) => html`<th scope="col">${name}</th>`)}</tr></thead><tbody>${listed.map((each) => line(each, ""))}</tbody></table>`;
      };
      const { output } = given.open;
      const [first, second] = both.map((row) => t("report_rows.gets", { row: phrases.subject(row), value: phrases.prediction(row.prediction, output) }));
      return html`<div class="controls toolbar"><label>${t("report_rows.compare_with")} ${Leafsum.box({ key: "row", value: report.typedRow().write(state.row) })}</label>${Leafsum.fault("row")}</div>
        <p class="summary" tabindex="-1" data-arrival>${Leafsum.sentences(
          model.outputs > 1 && t("report_rows.margin_of", { name: phrases.outputs[output] }),
          first,
          second,
          t("report_rows.parted", { count: num(parted.length), trees: num(trees) }),
        )}</p>${table("by_feature", byFeature)}${table("by_tree", byTree)}`;
    },

    table(given, state) {
      const { both, parted, starts, margin, byFeature } = compared(given, state);
      const lines = (key, own) => [header(key, both), ...[...starts, ...own, margin].map(({ name, cells, amount }) => [name, ...cells(), amount])];
      return [...lines("by_feature", byFeature), ...lines("by_tree", parted)];
    },
  });
}
