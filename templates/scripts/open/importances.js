// needs: engine/read/model
// The features by each of get_score's measures.
{
  const { html, t, field, num, percent, short } = Leafsum;
  const LISTED = 30;

  const ranked = ({ model, importances }, measure) =>
    model.features
      .map(({ name }, feature) => [name, importances[measure][feature]])
      .filter((_, feature) => importances.weight[feature])
      .sort((a, b) => b[1] - a[1]);

  Leafsum.figure("importances", {
    kind: "",

    prepare: ({ model }) => ({ model, importances: Leafsum.importances(model) }),

    fields: ({ importances }) => ({ measure: field.choice("total_gain", Object.keys(importances)) }),

    draw(given, { measure }) {
      const lines = ranked(given, measure);
      if (!lines.length) return html`<p>${t("open.no_splits")}</p>`;
      const total = lines.reduce((sum, [, value]) => sum + value, 0) || 1;
      const options = Object.keys(given.importances).map((key) => [key, t(`open.${key}`)]);
      const line = ([name, value]) => html`<tr><th scope="row">${name}</th>
        <td><span class="bar" style="width:${percent(Math.max(0, value / lines[0][1]) || 0, 1)}"></span></td>
        <td>${short(value, 4)}</td><td>${percent(value / total, 1)}</td></tr>`;
      return html`<div class="controls toolbar">${Leafsum.menu({ key: "measure", label: t("open.measure"), value: measure, options })}</div>
        <table class="listing"><thead><tr><th>${t("report.feature")}</th><td></td><th>${measure}</th><th>${t("open.share")}</th></tr></thead>
          <tbody>${lines.slice(0, LISTED).map(line)}</tbody></table>
        <p class="hint">${lines.length > LISTED && t("open.more_features", { count: num(lines.length - LISTED) })}</p>`;
    },

    table: (given, { measure }) => [[t("report.feature"), measure], ...ranked(given, measure)],
  });
}
