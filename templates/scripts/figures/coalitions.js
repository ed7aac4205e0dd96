// A Shapley value built by hand: what a tree expects given one coalition, and one feature's pairs.
// A coalition is spelt as "02". `margins` and `shares` are by coalition, and `games` by feature.
{
  const { html, t, num, signed, percent, field, textWidth } = Leafsum;
  const BAR = 62; // the length of a share of 100%
  const COLUMNS = 218; // the width of a leaf's share, value and product
  // Any narrower, and the tree would not fit beside its leaves.
  const LEAST = 340;

  const listed = ({ names }, known) => Array.from(known, (feature) => names[feature]).join(t("coalitions.comma")) || t("coalitions.nothing");
  const knownText = (given, known) => t("coalitions.known", { names: listed(given, known) });
  const said = (given, { known }) => t("coalitions.status", { known: knownText(given, known), margin: num(given.margins[known], given.decimals) });
  const rowText = ({ names, values }) =>
    t("coalitions.row", { values: names.map((name, at) => `${name} = ${values[at] === null ? t("phrases.missing") : Leafsum.exact(values[at])}`).join(t("coalitions.comma")) });

  // The tree on its side. Each question has a line of its own, between its two subtrees.
  const placed = ({ left, right, depth }, top, pitch, leavesAt) => {
    const indent = Math.min(42, Math.floor(Math.min(90, leavesAt - 50) / Math.max(1, Math.max(...depth) - 1)));
    const nodes = [];
    const place = (node, parent, answer) => {
      const own = { node, parent, answer, x: left[node] < 0 ? leavesAt : 10 + indent * depth[node] };
      if (left[node] >= 0) place(left[node], own, "yes");
      own.y = top + pitch * nodes.length;
      nodes.push(own);
      if (left[node] >= 0) place(right[node], own, "no");
    };
    place(0);
    return nodes;
  };

  const nodeOf = ({ tree, names, shares, decimals }, known, { node, parent, answer, x, y }) => {
    const share = shares[known][node];
    const knows = (split) => known.includes(tree.feature[split]);
    let [branch, body] = [];
    if (parent) {
      const [up, from] = [answer === "yes", parent.x + 24];
      const note = !share ? "" : knows(parent.node) ? t(`coalitions.${answer}`) : percent(share / shares[known][parent.node]);
      branch = html`<path class="flow" d="M${from} ${parent.y + (up ? -10 : 10)}V${y}H${x}" stroke-width="${num(1 + 8 * share, 1)}"/>
        <text class="note" x="${from - 6}" y="${parent.y + (up ? -15 : 24)}">${note}</text>`;
    }
    if (tree.left[node] >= 0) {
      const question = `${names[tree.feature[node]]} < ${Leafsum.exact(tree.threshold[node])}`;
      const length = 16 + textWidth(question);
      body = html`<rect class="question" y="-10" width="${length}" height="20" rx="4"/><text x="${length / 2}" y="4.5" text-anchor="middle">${question}</text>`;
    } else {
      body = html`<rect class="whole" y="-10" width="${BAR}" height="20"/><rect class="bar" y="-10" width="${num(BAR * share, 1)}" height="20"/>
        <g text-anchor="end" transform="translate(0 4.5)"><text class="share" x="58">${percent(share, 1)}</text><text class="aside" x="76">×</text>
        <text x="144">${signed(tree.value[node], decimals)}</text><text class="term" x="216">${share > 0 && signed(share * tree.value[node], decimals)}</text></g>`;
    }
    return html`<g class="node${!share && " unreached"}${tree.left[node] >= 0 && !knows(node) && " unknown"}">${branch}<g transform="translate(${x} ${y})">${body}</g></g>`;
  };

  // Where it is narrow, questions reach over the leaves, so the lines stand further apart.
  const treePicture = (given, known, width) => {
    const narrow = width < 480;
    const title = Leafsum.lines(knownText(given, known), width / 1.12);
    const top = 16 * Leafsum.lines(knownText(given, [...given.names.keys()].join("")), width / 1.12).length + 20;
    const nodes = placed(given.tree, top + 20, narrow ? 24 : 20, width - COLUMNS);
    const end = nodes.at(-1).y + 22;
    const [sums, terms] = [width - 74, width - 2];
    return Leafsum.chart({ width, height: end + (narrow ? 92 : 46), kind: "toy-chart coalition-tree" }, html`
      ${title.map((line, at) => html`<text class="known" y="${16 + 16 * at}">${line}</text>`)}
      <g class="aside" text-anchor="end" transform="translate(0 ${top})"><text x="${width - 160}">${t("coalitions.share")}</text><text x="${sums}">${t("coalitions.leaf")}</text><text x="${terms}">${t("coalitions.term")}</text></g>
      ${nodes.map((node) => nodeOf(given, known, node))}
      <g text-anchor="end" transform="translate(0 ${end})">
        <text class="aside" x="${sums}" y="10">${t("coalitions.intercept")}</text><text x="${terms}" y="10">${signed(given.start, given.decimals)}</text>
        <path class="rule" d="M${width - COLUMNS} 19H${width}"/>
        <text class="total" x="${sums}" y="38">${t("coalitions.expected")}</text><text class="total margin" x="${terms}" y="38">${num(given.margins[known], given.decimals)}</text></g>
      <g class="aside" transform="translate(1 ${end + (narrow ? 50 : 0)})">
        <g class="key"><rect class="question" y="1" width="18" height="12" rx="3"/><text x="25" y="12">${t("coalitions.key_known")}</text></g>
        <g class="key unknown"><rect class="question" y="24" width="18" height="12" rx="3"/><text x="25" y="35">${t("coalitions.key_unknown")}</text></g></g>`);
  };

  // Each pair is an arrow between two expected margins, on one scale for all features. A click on
  // it shows one of its coalitions, then the other. Where it is narrow, its sum goes below it.
  const pairsPicture = (given, { known, feature }, width) => {
    const { margins, decimals } = given;
    const [{ pairs, shapley, contribution }, name] = [given.games[feature], given.names[feature]];
    const drop = width < 480 ? 20 : 0;
    const [low, high] = [Math.min, Math.max].map((extreme) => extreme(...Object.values(margins)));
    const x = new Leafsum.Scale(low, high > low ? high : low + 1, 66, drop ? width - 66 : width - 260);
    const [differences, weights, terms] = [width - 134, width - 78, width - 4];
    const line = ({ without, joined, difference, weight, term }, place) => {
      const [from, to, rises] = [x.at(margins[without]), x.at(margins[joined]), difference >= 0];
      const sign = from === to ? "" : rises ? "positive" : "negative";
      const end = (key, right, tip) => html`<g class="end${key === known && " shown"}" transform="translate(${x.at(margins[key])})">${
        tip ? html`<path d="${right ? "M5 0-4 5v-10z" : "M-5 0 4 5v-10z"}"/>` : html`<circle r="3.5"/>`
      }<text x="${right ? 9 : -9}" y="4.5" text-anchor="${right ? "start" : "end"}">${num(margins[key], decimals)}</text></g>`;
      const before = t("coalitions.before", { names: listed(given, without) });
      return html`<g class="pair ${sign}" transform="translate(0 ${26 + drop + (50 + drop) * place})" ${Leafsum.sets({ known: known === without ? joined : without })}>
        <rect class="band" width="${width}" height="${46 + drop}" rx="4"/><text x="8" y="17"${textWidth(before) > width && html` font-size="11"`}>${before}</text>
        <g transform="translate(0 33)"><path class="arrow" d="M${from} 0H${to}"/>${end(without, !rises, false)}${end(joined, rises, sign)}
        <g text-anchor="end" transform="translate(0 ${4.5 + drop})"><text class="difference" x="${differences}">${signed(difference, decimals)}</text>
          <text x="${weights}"><tspan class="aside">×</tspan> 1/${Math.round(1 / weight)}</text><text class="term" x="${terms}">${signed(term, decimals)}</text></g></g></g>`;
    };
    const bottom = 28 + drop + (50 + drop) * pairs.length;
    return Leafsum.chart({ width, height: bottom + 46, kind: "toy-chart coalition-pairs" }, html`
      <text class="aside" x="8" y="16">${t("coalitions.joins", { name })}</text>
      <g class="aside" text-anchor="end" transform="translate(0 ${16 + drop})"><text x="${differences}">${t("coalitions.difference")}</text><text x="${weights}">${t("coalitions.weight")}</text><text x="${terms + 2}">${t("coalitions.term")}</text></g>
      <g class="pairs">${pairs.map(line)}
      <g text-anchor="end" transform="translate(0 ${bottom})"><path class="rule" d="M${width - COLUMNS} 0H${width}"/>
        <text class="total" x="${weights}" y="19">${t("coalitions.shapley", { name })}</text><text class="total shapley" x="${terms}" y="19">${signed(shapley, decimals)}</text>
        <text class="aside" x="${weights}" y="39">${t("coalitions.referee")}</text><text class="contribution" x="${terms}" y="39">${signed(contribution, decimals)}</text></g></g>`);
  };

  Leafsum.figure("coalitions", {
    // It opens with some features known and some not, so that both kinds of split are seen.
    fields: ({ margins, names, feature }) => ({
      known: field.choice(String(feature), Object.keys(margins)),
      feature: field.integer(feature, 0, names.length - 1),
    }),

    draw(given, state, room) {
      const width = Math.max(room, LEAST);
      const switches = given.names.map((label, feature) => {
        const on = state.known.includes(feature);
        const value = on ? state.known.replace(feature, "") : [...state.known, feature].sort().join("");
        return Leafsum.toggle({ key: "known", label, on, value });
      });
      return html`<div class="summary">${rowText(given)}</div>
        <fieldset class="controls"><legend>${t("coalitions.switch")}</legend>${switches}</fieldset>
        ${treePicture(given, state.known, width)}${Leafsum.status(said(given, state))}
        ${Leafsum.choices({ key: "feature", label: t("coalitions.choose"), value: state.feature, options: [...given.names.entries()] })}
        ${pairsPicture(given, state, width)}`;
    },

    table: (given) => [
      ["feature", "others", "without", "with", "difference", "weight", "term"].map((column) => t(`coalitions.${column}`)),
      ...given.games.flatMap(({ pairs }, feature) =>
        pairs.map(({ without, joined, difference, weight, term }) => [given.names[feature], listed(given, without), given.margins[without], given.margins[joined], difference, weight, term]),
      ),
    ],

    about: (given, state) => t("coalitions.about", { row: rowText(given), status: said(given, state) }),
  });
}
