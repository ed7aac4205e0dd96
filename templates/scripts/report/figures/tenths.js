// needs: views/phrases views/curves report/cuts
// The rows in tenths by score, highest first, with lift and calibration. Its data is cutting.js's.
{
  const { html, t, num, percent, field } = Leafsum;
  const say = (key, values) => t(`report_decisions.${key}`, values);
  const COLUMNS = ["tenth", "from", "rows", "positives", "expected", "rate", "lift", "caught"];
  const FORMATS = [num, (value) => (value === null ? "–" : Leafsum.short(value, 3)), num, num, ...[percent, percent].map((write) => (value) => write(value, 1)), (value) => num(value, 2), (value) => percent(value, 1)];

  const tenthsOf = (cuts) =>
    Array.from(cuts.expected, (expected, at) => {
      const k = cuts.tenths[at];
      const [own, higher] = [cuts.counts(k), cuts.counts(cuts.tenths[at + 1])];
      const positives = own.positive - higher.positive;
      const rows = positives + own.negative - higher.negative;
      const [rate, from] = [positives / rows, at ? Leafsum.single(cuts.over[k]) : null];
      return { tenth: cuts.expected.length - at, from, rows, positives, expected, rate, lift: (rate * cuts.known) / cuts.total.positive, caught: own.positive / cuts.total.positive };
    }).reverse();

  // Wilson's interval, in which the true rate lies 19 times in 20.
  const interval = ({ rate, rows }) => {
    const z = 1.96 / Math.sqrt(rows);
    return [-1, 1].map((way) => (rate + (z * z) / 2 + way * z * Math.sqrt(rate * (1 - rate) + (z * z) / 4)) / (1 + z * z));
  };

  const calibration = (tenths, width) => {
    const range = [0, ...tenths.flatMap((tenth) => [tenth.expected, Math.min(1, interval(tenth)[1])])];
    const whisker = ({ x, y }, tenth) => `M${x.at(tenth.expected)} ${interval(tenth).map((end) => y.at(end)).join("V")}`;
    const beneath = (plotted) => html`<path class="cursor" d="${tenths.map((tenth) => whisker(plotted, tenth)).join("")}"/>`;
    const groups = tenths.map(({ expected, rate }) => [expected, rate]);
    const { markup } = Leafsum.calibration({ width, top: 62, bottom: 280, x: range, y: range, xTitle: say("expected"), yTitle: say("rate"), groups, beneath });
    return Leafsum.report.pane(width, 324, html`${markup}<text y="16" class="heading">${say("calibration")}</text>`);
  };

  const header = ({ classes, cuts }, output) => {
    const own = { positives: classes[1], tenth: say(cuts[output].expected.length === 10 ? "tenth" : "group") };
    return COLUMNS.map((key) => own[key] ?? say(key));
  };

  Leafsum.figure("tenths", {
    kind: "decisions",
    widest: 1200,

    fields: ({ cuts }) => ({ output: field.integer(0, 0, cuts.length - 1) }),

    draw(given, { output }, width) {
      const cuts = given.cuts[output];
      const menu = Leafsum.outputBar(given.outputs.slice(0, given.cuts.length), output);
      if (!cuts.ranks) return html`${menu}<p>${say("one_class")}</p>`;
      const tenths = tenthsOf(cuts);
      const most = Math.max(...tenths.map(({ lift }) => lift));
      // The link holds every digit, so it cuts exactly there.
      const text = (value, key, at) =>
        key === "from" && value !== null ? html`<a href="${Leafsum.href("#decisions", "fig-cutoff", { output: output || null, at: value })}">${FORMATS[at](value)}</a>` : FORMATS[at](value);
      const cell = (tenth, key, at) => html`<td class="${key}"${key === "lift" && html` style="--share:${percent(tenth.lift / most)}"`}>${text(tenth[key], key, at)}</td>`;
      return html`${menu}<div class="abreast"><div class="sideways" tabindex="0"><table class="counts tenths"><thead><tr>${header(given, output).map((text, at) => html`<th class="${COLUMNS[at]}">${text}</th>`)}</tr></thead>
        <tbody>${tenths.map((tenth) => html`<tr>${COLUMNS.map((key, at) => cell(tenth, key, at))}</tr>`)}</tbody></table></div>${calibration(tenths, Math.min(width, 340))}</div>`;
    },

    table: (given, { output }) => [header(given, output), ...(given.cuts[output].ranks ? tenthsOf(given.cuts[output]) : []).map((tenth) => COLUMNS.map((key) => tenth[key]))],
  });
}
