// needs: report/figures/change_scores report/figures/change_split report/figures/change_shifts report/figures/change_rows
// What changed since the baseline. In any pair, the baseline comes first.
{
  const { html, t, num, report } = Leafsum;
  const say = (key, values) => report.say(`report_change.${key}`, values);
  const joined = (...said) => said.filter(Boolean).map((each, at) => [at > 0 && t("phrases.space"), each]);
  const section = (id, ...body) => html`<section id="change-${id}"><h3>${t(`report_change.${id}_heading`)}</h3>${body}</section>`;
  const figure = (name, data, caption) => report.figure({ id: `change-${name}`, name: `change_${name}`, data, caption });

  const compared = ({ otherModel, otherTable, rows, features }) => {
    const only = (presence) => {
      const names = features.filter((each) => each.presence === presence).map(({ name }) => name);
      return names.length > 0 && say(`features_${presence}`, { names: report.names(names) });
    };
    const given = otherModel && otherTable ? "both" : otherModel ? "model" : "table";
    return joined(say(`given_${given}`, { before: num(rows[0]), now: num(rows[1]) }), only("added"), only("dropped"));
  };

  const scores = (data) => {
    const { marks, rows, scoredRows, otherTable } = data;
    const sampled = scoredRows.some((count, side) => count < rows[side]);
    const caption = joined(
      say("scores_caption", { slight: marks[0], large: marks[1] }),
      otherTable && say("chance", { psi: num(data.scores[data.leading].chance, 3) }),
      sampled && say("sampled", { before: num(scoredRows[0]), now: num(scoredRows[1]) }),
      report.given.private && say("rounded"),
    );
    return section("scores", figure("scores", data, caption));
  };

  const split = (data) => section("split", figure("split", data, joined(say("split_caption"), data.otherModel && say("split_two_models"))));

  const shifts = (data) => {
    const lacking = data.features.filter(({ shift }) => !shift).map(({ name }) => name);
    const caption = joined(
      say("shifts_caption"),
      lacking.length > 0 && say("not_compared", { names: report.names(lacking) }),
      report.given.private && joined(say("no_edges"), say("rounded")),
    );
    return data.features.some(({ shift }) => shift) && section("shifts", figure("shifts", data, caption));
  };

  const rows = (data) => {
    const { moves, cutoff } = data;
    if (!moves) return section("rows", html`<p>${say("unread")}</p>`);
    if (!moves.distance) return section("rows", html`<p>${say("none_moved")}</p>`);
    const counts = Object.fromEntries(Object.entries(moves.crossed).map(([way, count]) => [way, report.crowd(count)]));
    const said = joined(
      say("distance", { count: num(data.rows[1]), distance: Leafsum.short(moves.distance, 3) }),
      cutoff !== null && say("crossed", { ...counts, cutoff: Leafsum.exact(cutoff) }),
      ...Object.entries(moves.outcomes).map(([way, mean]) => say(`outcome_${way}`, { share: Leafsum.percent(mean, 1), name: report.given.outputs[0] })),
      data.someTargets && Object.keys(moves.outcomes).length > 0 && say("outcome_known"),
      counts.class && say("other_class", { count: counts.class }),
      !moves.moved && say("rows_withheld"),
    );
    return section("rows", html`<p>${said}</p>`, moves.moved && figure("rows", moves.moved, say("rows_caption")));
  };

  const checks = ({ checks: passed }) => {
    const file = report.given.files.find((name) => name.startsWith("change."));
    const table = report.table({
      id: "change-checks",
      caption: say("checks_caption"),
      header: ["check", "rows", "error", "tolerance"].map((key) => t(`checks.${key}`)),
      lines: passed.map(([name, count, ...errors]) => [t(`checks.${name}`), num(count), ...errors]),
    });
    return section("checks", html`<p>${say("limits", { file: html`<a href="data/${file}" download>${file}</a>` })}</p>`, table);
  };

  report.part("change", (data) => {
    const output = report.given.outputs[data.leading];
    return html`${report.lead(joined(...data.answer.map(([key, values]) => say(key, { output, ...values }))))}
      <p>${compared(data)}</p>
      <div class="pair">${scores(data)}${split(data)}</div>${shifts(data)}${data.otherModel && rows(data)}${checks(data)}`;
  });
}
