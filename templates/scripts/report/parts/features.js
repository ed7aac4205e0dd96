// needs: figures/importance figures/beeswarm figures/dependence
{
  const { html, t, num, report } = Leafsum;
  const { figure } = report;
  const say = (key, values) => report.say(`report_features.${key}`, values);
  const section = (id, body) => html`<h3 id="${id}">${t(`report_features.${id}`)}</h3>${body}`;
  const PAIRS = 10;

  // One number of decimals for a column, enough for `digits` of its largest number.
  const columnOf = (values, digits) => {
    const most = values.reduce((a, b) => Math.max(a, Math.abs(b)), 0) || 1;
    const decimals = values.every(Number.isInteger) ? 0 : Math.max(0, digits - 1 - Math.floor(Math.log10(most)));
    const lost = (value) => value !== 0 && Math.abs(value) < 10 ** -decimals;
    return Array.from(values, (value) => (most >= 1e6 || decimals > 8 || lost(value) ? Leafsum.rough(value, lost(value) ? 2 : digits) : num(value, decimals)));
  };

  const ranking = (importance) => {
    const { names, contributions, importances } = importance;
    const measures = [contributions, ...Object.values(importances)].map((each) => columnOf(each, 4));
    return html`<div class="ranking">${figure({ id: "importance", name: "importance", data: importance, caption: say("importance_caption") })}${report.table({
      id: "importances",
      caption: say("importances_caption"),
      header: [t("report.feature"), t("report.contribution"), ...Object.keys(importances)],
      lines: names.map((name, at) => [name, ...measures.map((each) => each[at])]),
    })}</div><p>${say("disagree")}</p>`;
  };

  const pairsOf = ({ features, strength, rows, trees }, points) => {
    const { model, phrases, used } = report.given;
    if (!strength.length) return html`<p>${say("no_pairs")}</p>`;
    const sizes = columnOf(strength.subarray(0, PAIRS), 3);
    const line = (size, at) => {
      const [feature, by] = [...features.subarray(2 * at, 2 * at + 2)].sort((a, b) => used.indexOf(a) - used.indexOf(b));
      const name = `${phrases.names[feature]} × ${phrases.names[by]}`;
      const charted = points.columns?.includes(by) && points.features.includes(feature);
      const bar = html`<span class="sized" style="--share:${Leafsum.percent(size / strength[0])}">${sizes[at]}</span>`;
      return [charted ? html`<a href="${Leafsum.href("#fig-dependence", "fig-dependence", { feature, by })}">${name}</a>` : name, bar];
    };
    const counts = { rows: num(rows), used: num(trees), total: num(model.trees) };
    const caption = [say("pairs_caption", counts), trees < model.trees && say("pairs_trees", counts), points.numbers && say("pairs_link")];
    return report.table({
      id: "pairs",
      caption: caption.filter(Boolean).map((each) => [each, t("phrases.space")]),
      header: [t("report_features.pair"), t("report_features.strength")],
      lines: Array.from(strength.subarray(0, PAIRS), line),
    });
  };

  report.part("features", ({ importance, points, pairs, thresholds }) => {
    const { model, outputs, phrases: { names }, used, features } = report.given;
    if (!used.length) return report.lead(report.say("report_overview.no_splits"));
    const inUse = new Set(used);
    const unused = names.filter((_, feature) => !inUse.has(feature));
    const chart = (name, caption) => figure({ id: name, name, data: { model, outputs, points }, caption: say(caption, { count: num(points.numbers?.length) }) });
    const together = section("pairs", pairsOf(pairs, points));
    const cuts = used.flatMap((feature, at) => (thresholds[at][0] ? [[names[feature], num(thresholds[at][0]), thresholds[at][1].map(Leafsum.exact).join(", ")]] : []));
    return html`${report.lead(say("lead", { name: names[used[0]], used: num(used.length), total: num(features) }))}
      <p>${say("terms")}</p>
      ${section("importance", ranking(importance))}
      ${points.numbers
        ? html`<div class="pair"><div>${section("direction", chart("beeswarm", "beeswarm_caption"))}</div><div>${together}</div></div>${section("dependence", chart("dependence", "dependence_caption"))}`
        : [section("direction", chart("dependence", "bins_caption")), together]}
      ${cuts.length > 0 && section("thresholds", report.table({ id: "thresholds", caption: say("thresholds_caption"), header: [t("report.feature"), t("report_features.threshold_count"), t("report_features.strongest")], lines: cuts }))}
      ${section("unused", html`<p>${features > used.length ? say("some_unused", { names: report.names(unused, features - used.length) }) : say("none_unused")}</p>`)}`;
  });
}
