// needs: report/verdict report/crossing
// The single changes that take the open row across the cut-off, the most important feature first.
{
  const { html, t, num, field, report } = Leafsum;
  const say = (key, values) => t(`report_decisions.${key}`, values);
  const LINES = 8; // so many fit the row's printed page
  const OTHERS = 2;
  const domains = [];

  const crossingsOf = (given) => {
    const { model, rows, used } = report.given;
    const { open, cutoff } = given;
    if (given.found?.open !== open || given.found.cutoff !== cutoff) {
      const domainOf = (feature) => (domains[feature] ??= Leafsum.domain(model, feature, rows.count ? rows.column(feature) : null));
      given.found = { open, cutoff, crossings: Leafsum.crossings(model, open, (prediction) => report.isAbove(prediction, cutoff), used, domainOf) };
    }
    return given.found.crossings;
  };

  const line = ({ open, cutoff }, { feature, value, prediction, others }) => {
    const { phrases } = report.given;
    const name = phrases.names[feature];
    const more = others.slice(0, OTHERS).map((code) => phrases.value(feature, code));
    if (others.length > OTHERS) more.push(t("phrases.more", { count: num(others.length - OTHERS) }));
    return html`<tr><th scope="row">${name}</th><td>${phrases.value(feature, open.values[feature])}</td>
      <td><b>${phrases.value(feature, value)}</b>${more.length > 0 && html` <span class="hint">${say("or_others", { names: more.join(t("report.comma")) })}</span>`}</td><td class="number">${report.sidedText(prediction, cutoff)}</td>
      <td class="controls"><button type="button" name="x${feature}" value="${Leafsum.typed(value)}" aria-label="${say("try_it", { name })}">${say("try")}</button></td></tr>`;
  };

  const COLUMNS = ["report.feature", "report_decisions.now", "report_decisions.changed_to", "report.prediction"];

  Leafsum.figure("crossings", {
    kind: "",
    fields: () => ({ all: field.flag() }),

    draw(given, { all }) {
      if (!given.open) return html``;
      const found = crossingsOf(given);
      const side = report.isAbove(given.open.result.prediction[0], given.cutoff) ? "below" : "above";
      const said = say(`${found.length ? "crosses" : "none_crosses"}_${side}`, { count: num(found.length), total: num(report.given.used.length), cutoff: Leafsum.exact(given.cutoff) });
      const more = found.length > LINES && html`<p class="hint${all && " unfolded"}">${say("first_lines", { count: LINES })}</p><div class="controls">${Leafsum.toggle({ key: "all", label: say("show_all", { count: num(found.length) }), on: all })}</div>`;
      return html`<p class="summary">${said}</p>${found.length > 0 && html`<table class="counts"><thead><tr>${COLUMNS.map((key, at) => html`<th scope="col"${at === 3 && html` class="number"`}>${t(key)}</th>`)}<td class="controls"></td></tr></thead>
        <tbody>${found.slice(0, all ? Infinity : LINES).map((each) => line(given, each))}</tbody></table>`}${more}`;
    },

    table(given) {
      const { phrases } = report.given;
      const lines = ({ feature, value, prediction }) => [phrases.subject(given.open), given.cutoff, phrases.names[feature], phrases.cell(feature, given.open.values[feature]), phrases.cell(feature, value), Leafsum.single(prediction)];
      return [[t("phrases.row"), say("cutoff"), ...COLUMNS.map((key) => t(key))], ...crossingsOf(given).map(lines)];
    },

    connect(element, signal) {
      report.follow(element, signal, true);
      const attempt = ({ target }) => {
        if (!target.matches("td button")) return;
        Leafsum.step();
        document.querySelector("leafsum-explorer").set({ [target.name]: target.value ? Math.fround(target.value) : NaN });
        document.getElementById("open").scrollIntoView();
      };
      element.addEventListener("click", attempt, { signal });
    },
  });
}
