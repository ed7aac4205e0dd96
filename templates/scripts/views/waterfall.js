// needs: views/phrases
// From the bias, by each feature's contribution, to the margin and the prediction.
//   Leafsum.waterfall(phrases, {values, contributions, margin, prediction, output}, room, options)
//       options: `title`; `held`, margins that the axis must also cover; and `running`, for a
//       column with the prediction after each step, where one margin alone decides it
//   Leafsum.waterfallEnds(contributions)   where its bars start and end
{
  const { html, t, num, textWidth, widest, fitted, lines } = Leafsum;
  const MOST = 9;
  const BOLD = 1.15;
  const LEAST_PLOT = 100;
  const ALONE = ["identity", "sigmoid", "exp", "expm1"]; // links

  // Few features keep their order; of many, the largest lead.
  const barsOf = (contributions) => {
    const bars = Array.from({ length: contributions.length - 1 }, (_, feature) => ({ feature, size: contributions[feature] }));
    if (bars.length <= MOST) return bars;
    const rest = bars.sort((a, b) => Math.abs(b.size) - Math.abs(a.size)).splice(MOST - 1);
    return [...bars, { others: rest.length, size: rest.reduce((sum, { size }) => sum + size, 0) }];
  };

  const endsOf = (bars, bias) => bars.reduce((ends, { size }) => [...ends, ends.at(-1) + size], [bias]);

  Leafsum.waterfallEnds = (contributions) => endsOf(barsOf(contributions), contributions.at(-1));

  // A label that is too long for one line gives its name and its value lines of their own.
  const labelLines = (phrases, { feature, title }, values, room) => {
    if (feature === undefined || textWidth(title) <= room) return textWidth(title) <= room ? [title] : lines(title, room);
    const category = phrases.category(feature, values[feature]);
    const [first, ...rest] =
      category === undefined
        ? [phrases.value(feature, values[feature])]
        : fitted(category, phrases.model.features[feature].categories, room - 15, 2);
    return [...fitted(phrases.names[feature], phrases.names, room, 2), `= ${first}`, ...rest];
  };

  const stepsOf = (phrases, { values, contributions, margin, output }) => {
    const bars = barsOf(contributions);
    const ends = endsOf(bars, contributions.at(-1));
    const total = (key, at) => ({ kind: "total", title: t(key), amount: num(at, phrases.decimals), to: at });
    const step = ({ feature, others, size }, index) => {
      const amount = Leafsum.signed(size, phrases.decimals);
      const title = others
        ? t("waterfall.others", { count: num(others) })
        : `${phrases.names[feature]} = ${phrases.value(feature, values[feature])}`;
      const kind = { "+": "positive", "−": "negative" }[amount[0]] ?? "zero";
      return { kind, feature, title, amount, from: ends[index], to: ends[index + 1] };
    };
    return [total("waterfall.bias", ends[0]), ...bars.map(step), total("waterfall.margin", margin[output])];
  };

  // Probabilities take the last one's decimals, so that the column lines up, unless that would make one 0 or 1.
  const runningOf = (phrases, steps) => {
    const values = steps.map(({ to }) => Leafsum.link(phrases.model.link, [to])[0]);
    const texts = values.map((value) => phrases.prediction([value], 0));
    const decimals = /^0\.(\d{1,7})$/.exec(texts.at(-1))?.[1].length;
    if (phrases.model.link !== "sigmoid" || !decimals) return texts;
    return values.map((value, at) => (/^[01]\.0*$/.test(num(value, Math.max(4, decimals))) ? texts[at] : num(value, Math.max(4, decimals))));
  };

  const shapeOf = (x, { from, to }) => {
    if (from === undefined) return `M${x.at(to)} -7l6 7-6 7-6-7z`;
    const [start, end] = [x.at(from), x.at(to)];
    const neck = (end > start ? Math.max(start, end - 6) : Math.min(start, end + 6)).toFixed(1);
    return `M${start} -8H${neck}L${end} 0L${neck} 8H${start}z`;
  };

  const resultOf = (phrases, { prediction, output }, width, top) => {
    const whole = phrases.prediction(prediction, output);
    const text = phrases.model.link === "argmax" ? Leafsum.shorten(whole, phrases.outputs, width / 2.4) : whole;
    const link = lines(t(`waterfall.${phrases.model.link}`), width - 22 - BOLD * textWidth(text));
    const height = 12 + 16 * link.length;
    const markup = html`<g class="result" transform="translate(0 ${top})"><rect width="${width}" height="${height}" rx="5"/>${link.map(
      (line, at) => html`<text x="8" y="${18.5 + 16 * at}">${line}</text>`,
    )}<text class="amount" x="${width - 6}" y="${height / 2 + 4.5}">${text}</text></g>`;
    return { markup, bottom: top + height + 1 };
  };

  Leafsum.waterfall = (phrases, row, room, { title, running, held = [] } = {}) => {
    const steps = stepsOf(phrases, row);
    // Rounded up, so that the bars hold still while a value changes.
    const roundUp = (length) => 20 * Math.ceil(length / 20);
    const { link } = phrases.model;
    const after = running && ALONE.includes(link) ? runningOf(phrases, steps) : null;
    const last = after ? Math.max(64, roundUp(BOLD * widest(after))) + 4 : 0;
    const amounts = last + Math.max(after ? 60 : 80, roundUp(BOLD * widest(steps.map(({ amount }) => amount)) + (after ? 0 : 14)));
    const asked = roundUp(widest(steps.map((step) => step.title))) + 4;
    const width = Math.min(room, Math.max(480, asked + 216 + amounts));
    const numbers = steps.filter(({ feature }) => feature !== undefined && phrases.category(feature, row.values[feature]) === undefined);
    const least = widest(numbers.map(({ feature }) => phrases.value(feature, row.values[feature]))) + 19;
    const label = Math.max(least, Math.min(Math.max(asked, Math.round(0.383 * width)), width - amounts - 16 - Math.max(LEAST_PLOT - last / 2, width >> 2)));
    const x = Leafsum.Scale.around([...steps.map(({ to }) => to), ...held], label + 16, Math.max(width - amounts, label + 36), 10);

    const head = after && html`<text class="after" x="${width - 6}" y="12">${t("waterfall.after")}</text>`;
    const top = after ? 16 : 0;
    let y = top + 3;
    const drawn = steps.map((step, index) => {
      const said = labelLines(phrases, step, row.values, label - 4);
      const height = 11 + 15 * said.length;
      const half = height / 2;
      y += height;
      const [above, below] = [index ? `M${x.at(step.from ?? step.to)} ${-half}V-7` : "", index < steps.length - 1 ? `M${x.at(step.to)} 0V${half}` : ""];
      return html`<g class="step ${step.kind}" transform="translate(0 ${y - half})"${step.feature !== undefined && html` data-feature="${step.feature}"`}><title>${step.title}</title>${said.map(
        (line, at) => html`<text class="label" x="${label}" y="${4.5 + 15 * at - 7.5 * (said.length - 1)}">${line}</text>`,
      )}<path class="joint" d="${above}${below}"/><path class="shape" d="${shapeOf(x, step)}"/><text class="amount" x="${width - 6 - last}" y="4.5">${step.amount}</text>${
        after && html`<text class="after" x="${width - 6}" y="4.5">${after[index]}</text>`
      }</g>`;
    });
    const axis = y + 3;
    const ticks = x.fittingTicks(5).map(
      ({ at, text }) => html`<g transform="translate(${at} ${axis})"><path d="M0 4V-${axis - top}"/><text y="17">${text}</text></g>`,
    );
    const result = resultOf(phrases, row, width, axis + 27);
    const content = html`${head}<g class="ticks">${ticks}</g><g class="steps">${drawn}</g>${result.markup}`;
    return Leafsum.chart({ width, height: result.bottom, kind: "waterfall", title }, content);
  };

  // [term, the row's value, amount] for a CSV.
  Leafsum.waterfallLines = (phrases, { values, contributions, margin, prediction, output }) => [
    [t("waterfall.bias"), null, Leafsum.single(contributions.at(-1))],
    ...phrases.names.map((name, feature) => [name, phrases.cell(feature, values[feature]), Leafsum.single(contributions[feature])]),
    [t("waterfall.margin"), null, Leafsum.single(margin[output])],
    [t("waterfall.prediction"), null, phrases.model.link === "argmax" ? phrases.outputs[prediction[0]] : Leafsum.single(prediction[output])],
  ];
}
