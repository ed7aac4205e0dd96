// needs: report/verdict
// Which side of the cut-off the open row is on, and the features that push it hardest that way.
{
  const { html, t, percent, report } = Leafsum;
  const say = (key, values) => report.say(`report_decisions.${key}`, values);
  const REASONS = 4; // as in decisions.csv

  const reasonsOf = ({ open: { result }, cutoff }) => {
    const above = report.isAbove(result.prediction[0], cutoff);
    const push = (feature) => Math.fround(result.contributions[feature]) * (above ? 1 : -1);
    const pushing = report.given.used.filter((feature) => push(feature) > 0);
    return { above, features: pushing.sort((a, b) => push(b) - push(a) || a - b).slice(0, REASONS) };
  };

  // How the value stands among the other rows'.
  const standing = (feature, value) => {
    const { rows, model } = report.given;
    if (!rows.count) return null;
    let [lower, higher, same] = [0, 0, 0];
    const column = rows.column(feature);
    for (let at = 0; at < column.length; at++) {
      if (column[at] < value) lower++;
      else if (column[at] > value) higher++;
      else if (Number.isNaN(column[at]) === Number.isNaN(value)) same++;
    }
    const ordered = !model.features[feature].categorical && same < Math.max(lower, higher);
    const [key, count] = !ordered ? ["same_as", same] : lower > higher ? ["higher_than", lower] : ["lower_than", higher];
    const share = count / rows.count;
    return say(key, { share: count && share < 0.001 ? "< 0.1%" : percent(Math.floor(1000 * share) / 1000, share < 0.01 || share > 0.99 ? 1 : 0) });
  };

  Leafsum.figure("reasons", {
    kind: "",

    draw(given) {
      const { open, cutoff } = given;
      if (!open) return html``;
      const { phrases } = report.given;
      const { above, features } = reasonsOf(given);
      const reason = (feature) => {
        const [name, value] = [phrases.names[feature], open.values[feature]];
        return html`<li data-name="${name}"><span>${Number.isNaN(value) ? say("reason_blank", { name }) : say("reason", { name, value: phrases.value(feature, value) })}</span>
          <b class="amount">${Leafsum.signed(open.result.contributions[feature], phrases.decimals)}</b><span class="hint">${standing(feature, value)}</span></li>`;
      };
      const side = above ? "above" : "below";
      const said = { row: phrases.subject(open), value: report.sidedText(open.result.prediction[0], cutoff), cutoff: html`<a href="#decisions">${Leafsum.exact(cutoff)}</a>` };
      return html`<p class="side ${side}">${say(`row_${side}`, said)}${t("phrases.space")}${say(features.length ? `reasons_${side}` : "no_reasons")}</p><ol class="${side}">${features.map(reason)}</ol>
        ${report.given.rows.count > 0 && html`<a class="controls onward" href="#crossings">${say("crossing_title")} ↓</a>`}`;
    },

    connect: (element, signal) => report.follow(element, signal),
  });
}
