// needs: views/phrases views/curves report/cuts report/verdict
// A cut-off to drag, and what it does. Its data is {cuts, start, link, classes, outputs}.
// Its state is `output` and `at`, the cut-off. A number without exact counts gives way to the nearest.
{
  const { html, t, num, percent, exact, field, plot, report } = Leafsum;
  const [TOP, BOTTOM] = [62, 250];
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

  const scoresPlot = (given, { edges, bars }, width) => {
    const bins = edges.length - 1;
    const totals = Array.from({ length: bins }, (_, bin) => bars[bin] + bars[bins + bin] + bars[2 * bins + bin]);
    const [xTitle, yTitle] = [say(given.link === "sigmoid" ? "probability" : "prediction"), say("rows")];
    return plot({ width, top: TOP, bottom: BOTTOM, x: { low: edges[0], high: edges.at(-1) }, y: [0, 5, ...totals], xTitle, yTitle });
  };

  const scoresChart = (given, { cuts, at }, width) => {
    const { edges, bars } = cuts;
    const { x, y, axes } = scoresPlot(given, cuts, width);
    const bins = edges.length - 1;
    const stacked = new Float64Array(bins);
    const lines = [1, 0, 2].filter((line) => bars.subarray(line * bins, (line + 1) * bins).some(Boolean));
    const layers = lines.map((line) => {
      const bar = (below, bin) => `M${x.at(edges[bin])} ${y.at(below)}V${y.at((stacked[bin] += bars[line * bins + bin]))}H${x.at(edges[bin + 1])}V${y.at(below)}z`;
      return html`<path class="bars ${KINDS[line]}" d="${[...stacked].map(bar).join("")}"/>`;
    });
    const names = [...given.classes.map((name) => Leafsum.shorten(name, given.classes, width / 3 - 34)), say("no_target")];
    const key = cuts.known > 0 && Leafsum.legend(lines.toSorted().map((line) => [html`<path class="bars ${KINDS[line]}" d="M-5-5h10v10h-10z"/>`, names[line]]), { y: 16, width }).markup;
    const place = Math.max(x.start, Math.min(x.at(at), x.end));
    const handle = at !== null && html`<g class="handle" transform="translate(${place})" tabindex="0" role="slider" aria-label="${say("cutoff")}" aria-valuenow="${at}" aria-valuemin="${Math.min(at, edges[0])}" aria-valuemax="${Math.max(at, edges.at(-1))}" data-drag="score" data-grip data-arrows="score">
      <path class="grip" d="M-20 ${TOP - 8}h40V${BOTTOM}h-40z"/><path class="line" d="M0 ${TOP}V${BOTTOM}"/><circle cy="${TOP + 8}" r="10"/><path class="signs" d="M-2.5 ${TOP + 4}l-4 4 4 4m5-8 4 4-4 4"/></g>`;
    return report.pane(width, BOTTOM + 44, html`${at !== null && html`<path class="beyond" d="M${place} ${TOP}H${x.end}V${BOTTOM}H${place}z"/>`}
      ${axes}${key}${layers}<path class="field" data-drag="score" d="M${x.start} ${TOP}H${x.end}V${BOTTOM}H${x.start}z"/>${handle}`);
  };

  const gap = (cuts, k) => Math.abs(cuts.curve[k][1] - cuts.curve[k][0]);
  const widestCut = (cuts) => (cuts.widest ??= cuts.closest((k) => -gap(cuts, k)) ?? 0);

  const rocPlot = (cuts, cut, width) =>
    Leafsum.roc({ width, top: TOP, bottom: BOTTOM, xTitle: say("false_rate"), yTitle: say("recall"), curve: cuts.curve, gap: cuts.curve[widestCut(cuts)], now: cuts.rates(cut) });

  const rocChart = ({ cuts, cut }, width) => {
    const { x, y, markup } = rocPlot(cuts, cut, width);
    const [wrong, caught] = cuts.curve[widestCut(cuts)];
    return report.pane(width, BOTTOM + 44, html`${markup}<text y="16" class="heading">${say("roc")}</text>
      <text class="halo ks" x="${x.at(wrong) + (wrong > 0.7 ? -66 : 6)}" y="${y.at((wrong + caught) / 2)}">KS ${num(gap(cuts, widestCut(cuts)), 3)}</text>
      <path class="field" data-drag="roc" d="M${x.start} ${y.end}H${x.end}V${BOTTOM}H${x.start}z"/>`);
  };

  const outcome = ({ cuts, at, cut: { above, tied: alike, over } }) => {
    if (at === null) return say("too_few");
    const tied = alike > 0 && say(alike > 1 ? "tied" : "untied", { count: num(alike), value: exact(over) });
    return Leafsum.sentences(say("above", { cutoff: exact(at), count: num(above), total: num(cuts.total.above), share: share(above, cuts.total.above) }), tied);
  };

  const matrix = ({ classes }, { cuts, cut: above }) => {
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
    return html`<div class="outcomes"><table class="counts matrix"><thead><tr><th>${say("target")}</th><th>${say("side_below")}</th><th>${say("side_above")}</th></tr></thead><tbody>${KINDS.slice(0, 2).map(line)}</tbody></table>
      <dl class="rates">${rates.map(([key, part, whole]) => html`<div data-rate="${key}"><dt>${say(key)}</dt><dd><b>${share(part, whole)}</b> ${say(`${key}_means`, names)}</dd></div>`)}</dl></div>`;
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
      const link = report.rowsLink({ low: at, sort: `prediction${state.output || ""}`, order: "ascending" });
      const listed = report.given.rows.count > 0 && given.cuts.length === 1 && shown.cut.above > 0 && html`<a class="controls" href="${link}">${say("list_above")}</a>`;
      return html`${toolbar(given, state, shown)}<p class="summary" role="status">${outcome(shown)} ${moved} ${listed}</p>
        <div class="abreast">${scoresChart(given, shown, first)}${cuts.ranks && rocChart(shown, second)}</div>${cuts.known > 0 && at !== null && matrix(given, shown)}`;
    },

    drag(given, state, { name, x, y }, width) {
      const { cuts, at } = view(given, state);
      const [first, second] = widths(cuts, width);
      if (at === null) return null;
      if (name === "roc") {
        const roc = rocPlot(cuts, cuts.total, second);
        return { at: cuts.value(cuts.closest((k) => Math.hypot(roc.x.at(cuts.curve[k][0]) - x, roc.y.at(cuts.curve[k][1]) - y))) };
      }
      const scale = scoresPlot(given, cuts, first).x;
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

    about: (given, state) => outcome(view(given, state)),
  });
}
