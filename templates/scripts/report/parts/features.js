// needs: report/base report/charts
{
  const { html, t, num, report } = Leafsum;
  const { say } = report;

  report.part("features", ({ contributions, importances, thresholds, drawings, dots }) => {
    const { phrases, used, features } = report.given;
    const { names } = phrases;
    const inUse = new Set(used);
    const unused = names.filter((_, feature) => !inUse.has(feature));
    if (!used.length) return report.lead(say("report_overview.no_splits"));

    const drawn = (id) => {
      const [markup, table] = drawings[Leafsum.language][id];
      return html`<figure class="figure" id="fig-${id}"><div class="drawing">${html([markup])}</div><span hidden class="figure-data">${JSON.stringify(table)}</span><figcaption>${say(`report_features.${id}_caption`, { count: num(dots) })}</figcaption></figure>`;
    };
    const section = (id, body) => html`<h3 id="${id}">${t(`report_features.${id}`)}</h3>${body}`;
    const measures = [contributions, ...Object.values(importances)];
    const cuts = used.flatMap((feature, at) => (thresholds[at][0] ? [[names[feature], num(thresholds[at][0]), thresholds[at][1].map(Leafsum.exact).join(", ")]] : []));
    return html`${report.lead(say("report_features.lead", { name: names[used[0]], used: num(used.length), total: num(features) }))}
      <p>${say("report_features.terms")}</p>
      ${section("importance", [
        drawn("importance"),
        html`<p>${say("report_features.disagree")}</p>`,
        report.table({
          id: "importances",
          caption: say("report_features.importances_caption"),
          header: [t("report.feature"), t("report.contribution"), ...Object.keys(importances)],
          lines: used.map((feature, at) => [names[feature], ...measures.map((each) => Leafsum.short(each[at], 4))]),
        }),
      ])}
      ${dots ? [section("direction", drawn("beeswarm")), section("dependence", drawn("dependence"))] : html`<p>${say("report_features.no_dots")}</p>`}
      ${cuts.length > 0 && section("thresholds", report.table({ id: "thresholds", caption: say("report_features.thresholds_caption"), header: [t("report.feature"), t("report_features.thresholds"), t("report_features.strongest")], lines: cuts }))}
      ${section("unused", html`<p>${features > used.length ? say("report_features.some_unused", { names: report.names(unused, features - used.length) }) : say("report_features.none_unused")}</p>`)}`;
  });
}
