// One leaf's value, −η·G/(H+λ), for the reader's η and λ.
{
  const { html, t, field, chart, plot, dial, button, status, signed, textWidth } = Leafsum;

  const valueAt = ({ gradient, hessian }, { eta, lambda }) => (-eta * gradient) / (hessian + lambda);
  const spelt = (number) => String(number).replaceAll("-", "−");
  const reach = ({ hessian, own }) => Leafsum.Scale.around([0, 4 * Math.max(hessian, own.lambda)], 0, 1).high;
  const lambdas = (high) => Array.from({ length: 101 }, (_, step) => Number(((high * step) / 100).toPrecision(12)));

  const said = (given, state) =>
    t("leaf_calculator.status", { eta: spelt(state.eta), penalty: spelt(state.lambda), value: signed(valueAt(given, state), 6) });

  // The formula, the formula with its numbers, and the result, on as many lines as they need.
  const equation = (given, state, sign, width) => {
    const room = (text) => Math.ceil(1.35 * textWidth(text));
    const fraction = (eta, above, hessian, lambda, kind) => {
      const [start, length] = [room(`−${eta} ×`) + 8, Math.max(room(above), room(`${hessian} + ${lambda}`)) + 6];
      const middle = start + length / 2;
      const symbol = kind === "symbol" && kind;
      return [start + length, html`<text x="${start - 8}" text-anchor="end">−<tspan class="eta ${kind}">${eta}</tspan> ×</text>
        <text x="${middle}" y="-14" class="${symbol}">${above}</text><path d="M${start}-6h${length}"/>
        <text x="${middle}" y="14"><tspan class="${symbol}">${hessian}</tspan> + <tspan class="lambda ${kind}">${lambda}</tspan></text>`];
    };
    const [gradient, hessian] = [given.gradient, given.hessian].map((sum) => Leafsum.short(sum, 6));
    const value = signed(valueAt(given, state), 6);
    const terms = [
      fraction("η", "G", "H", "λ", "symbol"),
      fraction(spelt(state.eta), gradient, hessian, spelt(state.lambda), "filled"),
      [room(value) + 4, html`<text text-anchor="start" class="result ${sign}">${value}</text>`],
    ];
    let [x, y] = [0, 34];
    const markup = terms.map(([length, term], index) => {
      if (index && x + 30 + length > width) [x, y] = [0, y + (index === 1 ? 52 : 44)];
      const at = x + (index ? 30 : 0);
      x = at + length;
      return html`<g transform="translate(${at} ${y})">${index > 0 && html`<text x="-15">=</text>`}${term}</g>`;
    });
    return { markup: html`<g class="equation">${markup}</g>`, bottom: y + 20 };
  };

  Leafsum.figure("leaf_calculator", {
    fields: ({ own }) => ({ eta: field.number(own.eta, 0, 1), lambda: field.number(own.lambda, 0, 1e9) }),

    draw(given, state, width) {
      const { own } = given;
      const value = valueAt(given, state);
      const sign = given.gradient < 0 ? "positive" : "negative";
      const formula = equation(given, state, sign, width);
      const top = formula.bottom + 50;
      // There is room for eta to double before the y axis has to change.
      const peak = valueAt(given, { eta: Math.max(state.eta, Math.min(1, 2 * own.eta)), lambda: 0 });
      const { x, y, axes, points } = plot({
        width,
        top,
        bottom: top + 180,
        x: [0, reach(given), state.lambda],
        y: [0, peak],
        xTitle: "λ (lambda)",
        yTitle: t("leaf_calculator.value"),
      });
      const curve = ({ eta }) => points(lambdas(x.high).map((lambda) => [lambda, valueAt(given, { eta, lambda })]));
      const key = t("leaf_calculator.own");
      const keyAt = x.end - textWidth(key);

      return html`${chart({ width, height: top + 224 }, html`${formula.markup}${axes}
          <polyline class="guide" points="${curve(own)}"/>
          <g class="${sign}"><polyline class="trace" points="${curve(state)}"/>
            <path class="leader" d="M${x.start} ${y.at(value)}H${x.at(state.lambda)}V${y.start}"/>
            <circle class="point" r="5" cx="${x.at(state.lambda)}" cy="${y.at(value)}"/></g>
          <circle class="ring" r="8" cx="${x.at(own.lambda)}" cy="${y.at(valueAt(given, own))}"/>
          <circle class="ring" r="6" cx="${keyAt - 12}" cy="${top - 20}"/><text class="aside" x="${keyAt}" y="${top - 16}">${key}</text>`)}
        ${status(said(given, state))}
        <div class="controls">
          ${dial({ key: "eta", label: "η (eta)", value: state.eta, low: 0, high: 1, step: 0.005 })}
          ${dial({ key: "lambda", label: "λ (lambda)", value: state.lambda, low: 0, high: reach(given), step: Leafsum.tickStep(reach(given), 400), colour: "purple" })}
          <div class="reset">${button(t("leaf_calculator.reset"), { eta: null, lambda: null })}</div>
        </div>`;
    },

    table(given, { eta, lambda: chosen }) {
      const high = Leafsum.Scale.around([0, reach(given), chosen], 0, 1).high;
      const shown = [...new Set([...lambdas(high), chosen])].sort((a, b) => a - b);
      const line = (lambda) => [given.gradient, given.hessian, eta, lambda, valueAt(given, { eta, lambda })];
      return [["G", "H", "eta", "lambda", t("leaf_calculator.value")], ...shown.map(line)];
    },

    about: said,
  });
}
