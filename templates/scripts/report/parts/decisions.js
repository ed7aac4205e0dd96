// needs: report/figures/cutting report/figures/tenths report/figures/residuals report/figures/confusion report/figures/reasons report/figures/crossings
// A cut-off, residuals or a confusion matrix; and around the open row, its side of the cut-off.
{
  const { html, t, num, report } = Leafsum;
  const say = (key, values) => report.say(`report_decisions.${key}`, values);
  const sentences = (...all) => all.filter(Boolean).map((each) => [each, t("phrases.space")]);
  const heading = (id) => html`<h3 id="${id}">${t(`report_decisions.${id}_title`)}</h3>`;

  // A page that holds every row can count at any cut-off.
  const everyRow = () => {
    const { rows, model, explainedRows } = report.given;
    return rows.whole && rows.count === explainedRows && model.outputs === 1 ? { scores: rows.prediction(0), target: rows.target } : null;
  };

  const cutting = ({ cutoffs, start, chosen, auc }) => {
    const { model, classes, outputs, explainedRows } = report.given;
    const cuts = cutoffs.map((each) => new Leafsum.Cuts(each, everyRow()));
    const data = { cuts, start, auc, link: model.link, classes: classes.length ? classes : ["0", "1"], outputs };
    const caption = sentences(say("cutting_caption"), cuts[0].ranks && say("roc_caption"), report.given.private && say("cutting_private"));
    const rest = cuts[0].known
      ? [heading("tenths"), report.figure({ id: "tenths", name: "tenths", data, caption: sentences(say(report.given.private ? "tenths_private" : "tenths_ten"), say("tenths_caption")) })]
      : !report.given.targets.length && html`<p>${say("needs_target")}</p>`;
    const counted = cuts[0].total.above;
    return html`${report.lead(sentences(say(counted < explainedRows ? "lead_known" : "lead", { count: num(counted) }), !chosen && model.outputs === 1 && say("usual")))}${report.figure({ id: "cutoff", name: "cutting", data, caption })}${rest}`;
  };

  const typicalMiss = ({ rows, sizes, error }) =>
    say("residuals_mean", { count: num(rows), error: Leafsum.rough(error.reduce((sum, each, at) => sum + each * sizes[at], 0) / rows, 3) });

  const rightly = ({ actual, predicted, counts }) => {
    const [right, total] = [counts.filter((_, at) => actual[at] === predicted[at]), counts].map((each) => each.reduce((sum, count) => sum + count, 0));
    return say("confusion_right", { count: num(right), total: num(total), share: Leafsum.percent(right / total, 1) });
  };

  const misses = ({ residuals, cutoffs }) => {
    const figure = report.figure({ id: "residuals", name: "residuals", data: { residuals, outputs: report.given.outputs }, caption: sentences(say("residuals_caption"), report.given.private && say("in_tens")) });
    return [cutoffs.length ? heading("residuals") : report.lead(sentences(residuals.length === 1 && typicalMiss(residuals[0]), say("residuals_lead"))), figure];
  };

  const mistakes = ({ confusion }) => [
    report.lead(sentences(say("confusion_lead"), !report.given.private && rightly(confusion))),
    report.figure({ id: "confusion", name: "confusion", data: { ...confusion, classes: report.given.classes, exact: !report.given.private }, caption: say(report.given.private ? "confusion_private" : "confusion_caption") }),
  ];

  report.part("decisions", (data) => [data.cutoffs.length > 0 && cutting(data), data.residuals.length > 0 && misses(data), data.confusion && mistakes(data)]);

  const decides = () => report.given.model.outputs === 1 && report.data.decisions.cutoffs.length > 0;
  report.panel(() => decides() && report.figure({ id: "reasons", name: "reasons" }), "above");
  report.panel(() => decides() && html`<section id="crossings">${heading("crossing")}${report.figure({
    id: "crossings",
    name: "crossings",
    caption: sentences(say("crossings_caption"), say(report.given.rows.count ? "crossings_range" : "crossings_no_range")),
  })}</section>`);
}
