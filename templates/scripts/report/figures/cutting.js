// needs: views/phrases views/curves report/cuts report/verdict
// A cut-off to drag, and what it does. Its data is {cuts, start, auc, link, classes, outputs}.
// Its state is `output` and `at`, the cut-off. A number without exact counts gives way to the nearest.
{
  const { html, t, num, percent, exact, field, Scale, report } = Leafsum;
  const [TOP, BOTTOM] = [62, 250];
  const [LANES_TOP, TITLE] = [20, 26];
  const BESIDE = 760;
  const KINDS = ["negative", "positive", "unknown"];
  const say = (key, values) => t(`report_decisions.${key}`, values);
  const share = (part, whole) => (whole ? percent(part / whole, 1) : "–");

  const view = (given, state) => {
    const cuts = given.cuts[state.output];
    const at = cuts.nearest(state.at);
    return { cuts, at, cut: at === null ? cuts.total : cuts.at(at) };
  };

  const widths = (cuts, width) => {
    const curve = Math.min(width, 340);
    return width >= BESIDE && cuts.ranks ? [width - curve - 24, curve] : [width, curve];
  };

  const scoresAxis = ({ edges, bars }, width) => {
    const overhang = Math.ceil(Leafsum.widest(new Scale(edges[0], edges.at(-1), 0, 1).ticks().map(({ text }) => text)) / 2) + 2;
    return new Scale(edges[0], edges.at(-1), Math.max(overhang, Leafsum.widest([num(Math.max(...bars))]) + 12), width - overhang);
  };

  // Most rows of a credit book share the lowest bin. On a linear scale, those near the cut-off would vanish.
  const lane = ({ kind, counts }, edges, x, top, bottom) => {
    const most = Math.max(1, ...counts);
    const y = (count) => Math.round(10 * (bottom - (bottom - top - TITLE) * Math.sqrt(count / most))) / 10;
    const ticks = [{ at: bottom, text: "0" }];
    for (let power = 10 ** Math.floor(Math.log10(most)); power >= 1; power /= 10) {
      for (const count of [5 * power, 2 * power, power]) {
        if (count <= most && ticks.every(({ at }) => Math.abs(at - y(count)) >= 22)) ticks.push({ at: y(count), text: num(count) });
      }
    }
    const bar = (count, bin) => (count ? `M${x.at(edges[bin])} ${bottom}V${y(count)}H${x.at(edges[bin + 1])}V${bottom}z` : "");
    return html`${Leafsum.yAxis(ticks, x.start, x.end - x.start)}<path class="bars ${kind}" d="${Array.from(counts, bar).join("")}"/>`;
  };

  // A lane for each class, so that a rare one is seen as well as a common one.
  const scoresChart = (given, { cuts, at }, width) => {
    const { edges, bars } = cuts;
    const [x, bins] = [scoresAxis(cuts, width), edges.length - 1];
    const names = [...given.classes.map((name) => say("class_rows", { name: Leafsum.shorten(name, given.classes, width / 2) })), say(cuts.known ? "no_target" : "rows")];
    const lanes = KINDS.map((kind, line) => ({ kind, name: names[line], counts: bars.subarray(line * bins, (line + 1) * bins) })).filter(({ counts }) => counts.some(Boolean));
    const height = (BOTTOM - LANES_TOP) / lanes.length;
    const layers = lanes.map((each, index) => lane(each, edges, x, LANES_TOP + index * height, LANES_TOP + (index + 1) * height));
    const titles = lanes.map(({ kind, name }, index) => html`<text class="lane halo ${kind}" x="${x.start}" y="${LANES_TOP + index * height + TITLE - 7}">${name}</text>`);
    const axis = html`${Leafsum.xAxis(x.fittingTicks(), BOTTOM)}<text x="${x.end}" y="${BOTTOM + 37}" text-anchor="end">${say(given.link === "sigmoid" ? "probability" : "prediction")}</text>`;
    const place = Math.max(x.start, Math.min(x.at(at), x.end));
    const handle = at !== null && html`<g class="handle" transform="translate(${place})" tabindex="0" role="slider" aria-label="${say("cutoff")}" aria-valuenow="${at}" aria-valuemin="${Math.min(at, edges[0])}" aria-valuemax="${Math.max(at, edges.at(-1))}" data-drag="score" data-grip data-arrows="score">
      <path class="grip" d="M-20 0h40V${BOTTOM}h-40z"/><path class="line" d="M0 ${LANES_TOP}V${BOTTOM}"/><circle cy="12" r="10"/><path class="signs" d="M-2.5 8l-4 4 4 4m5-8 4 4-4 4"/></g>`;
    return report.pane(width, BOTTOM + 44, html`${at !== null && html`<path class="beyond" d="M${place} ${LANES_TOP}H${x.end}V${BOTTOM}H${place}z"/>`}
      ${axis}${layers}<path class="field" data-drag="score" d="M${x.start} ${LANES_TOP}H${x.end}V${BOTTOM}H${x.start}z"/>${handle}${titles}`);
  };

  const gap = (cuts, k) => Math.abs(cuts.curve[k][1] - cuts.curve[k][0]);
  const widestCut = (cuts) => (cuts.widest ??= cuts.closest((k) => -gap(cuts, k)) ?? 0);

  const rocPlot = (cuts, cut, width) =>
    Leafsum.roc({ width, top: TOP, bottom: BOTTOM, xTitle: say("false_rate"), yTitle: say("recall"), curve: cuts.curve, gap: cuts.curve[widestCut(cuts)], now: cuts.rates(cut) });

  const rocChart = ({ auc }, { cuts, cut }, width) => {
    const { x, y, markup } = rocPlot(cuts, cut, width);
    const [[wrong, caught], widest] = [cuts.curve[widestCut(cuts)], gap(cuts, widestCut(cuts))];
    // Without row-level data, the widest gap may lie between two cuts.
    const ks = cuts.tied ? num(widest, 3) : `≥ ${num(Math.floor(1000 * widest) / 1000, 3)}`;
    const leftward = x.at(wrong) > x.end - 90;
    return report.pane(width, BOTTOM + 44, html`${markup}<text y="16" class="heading">${say("roc")}${auc !== null && ` · AUC ${num(auc, 4)}`}</text>
      <text class="halo ks" x="${x.at(wrong) + (leftward ? -6 : 6)}" y="${y.at((wrong + caught) / 2)}"${leftward && html` text-anchor="end"`}>KS ${ks}</text>
      <path class="field" data-drag="roc" d="M${x.start} ${y.end}H${x.end}V${BOTTOM}H${x.start}z"/>`);
  };

  const outcome = ({ cuts, at, cut: { above } }) =>
    at === null ? say("too_few") : say(cuts.total.above < report.given.explainedRows ? "above_known" : "above", { cutoff: exact(at), count: num(above), total: num(cuts.total.above), share: share(above, cuts.total.above) });

  const tie = ({ cut: { tied, over } }) => tied > 0 && say(tied > 1 ? "tied" : "untied", { count: num(tied), value: exact(over) });

  const listing = ({ cuts }, { at, cut }) =>
    report.given.rows.count > 0 && cut.above > 0 && cuts.length === 1 && html`<a class="controls" href="${report.rowsLink({ low: at, sort: "prediction", order: "ascending" })}">${say("list_above")}</a>`;

  const matrix = ({ classes }, { cuts, at, cut: above }) => {
    const { total } = cuts;
    const cell = (count, right) => html`<td class="${right ? "right" : "wrong"}">${num(count)}</td>`;
    const line = (kind, code) => html`<tr><th scope="row">${classes[code]}</th>${cell(total[kind] - above[kind], !code)}${cell(above[kind], code)}</tr>`;
    const rates = [
      ["precision", above.positive, above.positive + above.negative],
      ["recall", above.positive, total.positive],
      ["false_rate", above.negative, total.negative],
      ["accuracy", above.positive + total.negative - above.negative, cuts.known],
    ];
    const names = { negative: classes[0], positive: classes[1] };
    const some = cuts.known < total.above && html`<p class="hint known">${say("known_only", { count: num(cuts.known) })}</p>`;
    return html`${some}<div class="outcomes"><table class="counts matrix"><thead><tr><th>${say("target")}</th><th>${say("side_below")}</th><th>${say("side_above")}</th></tr></thead><tbody>${KINDS.slice(0, 2).map(line)}</tbody></table>
      <dl class="rates">${rates.map(([key, part, whole]) => html`<div data-rate="${key}"><dt>${say(key, { cutoff: exact(at) })}</dt><dd><b>${share(part, whole)}</b></dd><dd class="means">${say(`${key}_means`, names)}</dd></div>`)}</dl></div>`;
  };

  const toolbar = (given, state, { cuts, at }) => {
    const outputs = Leafsum.outputMenu(given.outputs.slice(0, given.cuts.length), state.output);
    const best = cuts.ranks && at !== null && Leafsum.button(say("to_ks"), { at: cuts.value(widestCut(cuts)) });
    return html`<div class="controls toolbar">${outputs}<label>${say("cutoff")} ${Leafsum.box({ key: "at", value: state.at })}</label>
      ${Leafsum.button(say("to_start", { cutoff: exact(given.start) }), { at: null })}${best}${Leafsum.fault("at")}</div>`;
  };

  Leafsum.figure("cutting", {
    kind: "decisions",
    widest: 1200,

    fields: (given) => ({ output: field.integer(0, 0, given.cuts.length - 1), at: Leafsum.cutoffField(given.start, given.link) }),

    draw(given, state, width) {
      const shown = view(given, state);
      const { cuts, at } = shown;
      const [first, second] = widths(cuts, width);
      const moved = at !== null && at !== state.at && html`<span class="hint">${say(cuts.tied ? "moved" : "moved_private", { cutoff: exact(state.at) })}</span>`;
      const roc = cuts.ranks && rocChart(given, shown, second);
      // The tie comes and goes, so it stands under the charts, which must hold still during a drag.
      return html`${toolbar(given, state, shown)}<p class="summary" role="status">${outcome(shown)} ${moved} ${listing(given, shown)}</p>
        <div class="abreast">${scoresChart(given, shown, first)}${first < width && roc}</div>${cuts.known > 0 && at !== null && matrix(given, shown)}
        ${first === width && roc && html`<div class="abreast">${roc}</div>`}<p class="at-cut">${tie(shown)}</p>`;
    },

    drag(given, state, { name, x, y }, width) {
      const { cuts, at } = view(given, state);
      const [first, second] = widths(cuts, width);
      if (at === null) return null;
      if (name === "roc") {
        const roc = rocPlot(cuts, cuts.total, second);
        return { at: cuts.value(cuts.closest((k) => Math.hypot(roc.x.at(cuts.curve[k][0]) - x, roc.y.at(cuts.curve[k][1]) - y))) };
      }
      const scale = scoresAxis(cuts, first);
      const step = Leafsum.tickStep(scale.high - scale.low, 1000);
      const value = Math.max(scale.low, Math.min(scale.invert(x), scale.high));
      return { at: cuts.nearest(Number((Math.round(value / step) * step).toPrecision(9))) };
    },

    // To the next round number at which some row changes sides.
    arrow(given, state, { dx, dy }) {
      const { cuts, at, cut } = view(given, state);
      if (at === null) return null;
      const [low, high] = [cuts.edges[0], cuts.edges.at(-1)];
      const [way, step] = [dx || dy, Leafsum.tickStep(high - low, 100)];
      const stops = Array.from({ length: 101 }, (_, n) => Number(((Math.round(at / step) + way * (n + 1)) * step).toPrecision(9)));
      const next = stops.find((stop) => stop >= low && stop <= high && (cuts.at(stop) ?? cut).above !== cut.above);
      return next === undefined ? null : { at: next };
    },

    table(given, state) {
      const { cuts } = view(given, state);
      const named = cuts.known ? given.classes.map((name) => say("class_above", { name })) : [];
      const line = (k) => [cuts.value(k), cuts.counts(k).above, ...KINDS.slice(0, named.length).map((kind) => cuts.counts(k)[kind])];
      return [[say("cutoff"), say("side_above"), ...named], ...cuts.offered.map(line)];
    },

    about: (given, state) => Leafsum.sentences(outcome(view(given, state)), tie(view(given, state))),
  });
}
