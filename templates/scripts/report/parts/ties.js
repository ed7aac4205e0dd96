// Rows with one prediction: what that costs, why they tie, and what would part them.
{
  const { html, t, num, exact, report } = Leafsum;
  const { say } = report;
  const OUTPUTS = 4;

  // A share that is not nothing never reads as 0%.
  const share = (part, whole) => `${Leafsum.short((100 * part) / whole, part / whole < 0.01 ? 2 : 3)}%`;

  // With every digit, since two groups may differ only in the last.
  const predictionOf = ({ prediction }) => {
    const { model, outputs } = report.given;
    if (model.link === "argmax") return outputs[prediction[0]];
    const best = prediction.indexOf(Math.max(...prediction));
    if (model.link === "softmax") return `${exact(prediction[best])} (${outputs[best]})`;
    return [...prediction.slice(0, OUTPUTS).map(exact), ...(prediction.length > OUTPUTS ? ["…"] : [])].join(", ");
  };

  const testOf = ({ feature, low, high, categories, listed, barred, also, without }) => {
    const { phrases } = report.given;
    const name = phrases.names[feature];
    if (categories && listed) {
      const names = categories.map((code) => phrases.value(feature, code));
      if (listed > names.length) names.push(t("phrases.more", { count: num(listed - names.length) }));
      return listed === 1 ? `${name} ${barred ? "≠" : "="} ${names[0]}` : `${name} ${barred ? "∉" : "∈"} {${names.join(", ")}}`;
    }
    let test = `${low === null ? "" : `${exact(low)} ≤ `}${name} < ${exact(high)}`;
    if (high === null) test = low === null ? t("report_ties.is_present", { name }) : `${name} ≥ ${exact(low)}`;
    if (also !== null) test = t("phrases.or_equal", { test, value: exact(also) });
    return without === null ? test : t("phrases.but_not", { test, value: exact(without) });
  };

  const conditionOf = (condition) => {
    const { feature, empty, also, missing } = condition;
    const name = report.given.phrases.names[feature];
    if (empty && also === null) return html`<li>${t("explorer.is_missing", { name })}</li>`;
    return html`<li>${empty ? `${name} = ${exact(also)}` : testOf(condition)}${missing && html` <span>${t("report_ties.or_missing")}</span>`}</li>`;
  };

  const ruleOf = ({ rule, conditions, cause }) => {
    if (report.given.private && cause !== "same_leaves") return html`<p>${t("report_ties.rule_withheld")}</p>`;
    const more = conditions > rule.length && html`<li><span>${t("phrases.more", { count: num(conditions - rule.length) })}</span></li>`;
    return rule.length ? html`<ul>${rule.map(conditionOf)}${more}</ul>` : html`<p>${t("report_ties.no_rule")}</p>`;
  };

  const differences = ({ size, inside }) => {
    if (!(inside?.rows > 1)) return false;
    const names = report.names(inside.features.map((feature) => report.given.phrases.names[feature]), inside.differing);
    return inside.differing ? say("report_ties.differ", { names }) : say(inside.rows === size ? "report_ties.identical" : "report_ties.held_identical");
  };

  const outcomes = ({ inside }) => {
    if (!inside?.target || inside.rows < 2) return false;
    const { classes } = report.given;
    const [least, mean, most] = inside.target;
    if (least === most) return say("report_ties.same_target");
    if (classes.length > 2) return say("report_ties.mixed_classes");
    if (classes.length) return say("report_ties.mixed_two", { share: share(mean, 1), name: classes[1] });
    return say("report_ties.target_range", { least: Leafsum.short(least, 4), most: Leafsum.short(most, 4) });
  };

  const groupOf = (group, tie, [first]) => {
    const { size, cause, inside } = group;
    const opens = inside?.rows > 0 && html`<a href="${report.rowsLink({ tie })}">${t(inside.rows === size ? "report_ties.open_all" : "report_ties.open_held", { count: num(inside.rows) })}</a>`;
    return html`<details${tie === 0 && " open"}><summary><span class="size" style="--share:${Math.round((100 * size) / first.size)}%">${t("report.row_count", { count: num(size) })}</span>
      <span class="prediction">${predictionOf(group)}</span> <span class="cause">${t(`report_ties.${cause}`)}</span></summary>
      ${ruleOf(group)}<p>${[differences(group), outcomes(group), opens].filter(Boolean).map((each) => [each, t("phrases.space")])}</p></details>`;
  };

  report.part("ties", ({ only, tied, distinct, causes, pairs, minSize, largest }) => {
    const { model, explainedRows: total, files } = report.given;
    if (only) return html`${report.lead(say(only))}<p>${say("report_ties.why")}</p>`;
    const classesOnly = ["argmax", "step"].includes(model.link);
    const keyOf = (cause) => (cause === "saturated_link" && classesOnly ? "class_only" : cause);
    const present = Object.keys(causes).filter((cause) => causes[cause][1]);
    const file = files.find((name) => name.startsWith("ties."));
    const [first] = largest;
    const costs = [
      pairs > 0 && say(report.given.private ? "report_ties.cost_pairs_floor" : "report_ties.cost_pairs", { share: share(pairs, (total * (total - 1)) / 2) }),
      first ? say("report_ties.cost_step", { count: num(first.size), share: share(first.size, total) }) : say("report_ties.small"),
      first && outcomes(first) && say("report_ties.in_largest", { said: outcomes(first) }),
    ];
    const remedies = [...present.map((cause) => say(`report_ties.part_${keyOf(cause)}`)), first && differences(first) && say("report_ties.in_largest", { said: differences(first) })];
    const list = (items) => html`<ul>${items.filter(Boolean).map((item) => html`<li>${item}</li>`)}</ul>`;
    return html`${report.lead([say(tied === total ? "report_ties.all" : "report_ties.some", { tied: report.crowd(tied), total: num(total) }), t("phrases.space"), say(distinct === 1 ? "report_ties.all_one" : "report_ties.distinct", { count: report.crowd(distinct) })])}
      <div class="pair"><section id="cost"><h3>${t("report_ties.costs")}</h3>${list(costs)}</section>${remedies.some(Boolean) && html`<section id="parting"><h3>${t("report_ties.parting")}</h3>${list(remedies)}</section>`}</div>
      <h3 id="causes">${t("report_ties.causes")}</h3><p>${say("report_ties.why")}</p>
      ${report.table({
        id: "causes",
        caption: t("report_ties.causes_caption"),
        header: [t("report_ties.cause"), t("report_ties.happens"), t("report_ties.groups"), t("report.rows")],
        words: 2,
        lines: Object.entries(causes).map(([cause, counts]) => [t(`report_ties.${cause}`), t(`report_ties.means_${keyOf(cause)}`), ...counts.map(report.crowd)]),
      })}
      ${first && html`<h3 id="groups">${t("report_ties.largest")}</h3><p>${say("report_ties.largest_help")}</p><div class="tie-groups">${largest.map(groupOf)}</div>`}
      <p>${say(report.given.private ? "report_ties.larger_in_file" : "report_ties.all_in_file", { count: minSize, file: html`<a href="data/${file}" download>${file}</a>` })}</p>`;
  });
}
