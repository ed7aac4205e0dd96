// needs: figures/tree_browser
// The held rows that reach the tree browser's chosen node: by the feature that it asks about, or at a
// leaf by their prediction. Bars are stacked by class, if there are few.
{
  const { html, t, num, percent, report, Scale } = Leafsum;
  const say = (key, values) => t(`report_trees.${key}`, values);
  const [BINS, CATEGORIES, CLASSES] = [30, 12, 3];
  const [PLOT, LINE, MISSING_ROOM] = [150, 22, 56];
  const TOWERS = 6; // times the next tallest bar
  const OUTLIERS = 200; // one row in so many, at each end, joins the outer bin

  const goingLeft = (node) => {
    const { model, rows } = report.given;
    const [feature, values] = [model.feature[node], {}];
    const column = rows.column(feature);
    return (row) => {
      values[feature] = column[row];
      return Leafsum.goesLeft(model, node, values);
    };
  };

  const reaching = (way) =>
    way.slice(0, -1).reduce((kept, node, depth) => {
      const [goesLeft, left] = [goingLeft(node), report.given.model.left[node] === way[depth + 1]];
      return kept.filter((row) => goesLeft(row) === left);
    }, new Uint32Array(report.given.rows.count).map((_, row) => row));

  // The last layer has the rows without a class.
  const layersOf = () => {
    const { rows, classes } = report.given;
    const target = rows.targets === 1 && classes.length <= CLASSES && classes.length > 0 && rows.target(0);
    const names = target ? classes : [];
    const count = (members) => {
      const counts = Array.from({ length: names.length + 1 }, () => 0);
      for (const row of members) counts[target && Number.isInteger(target[row]) ? target[row] : names.length]++;
      return counts;
    };
    return { names, count, kind: (layer) => (layer < names.length ? ["negative", "positive", "third"][layer] : "unknown") };
  };

  // `box(from, to)` is the outline of the part of a bar between two counts.
  const stack = (layers, { name, members }, box) => {
    let below = 0;
    const layer = (count, at) => count > 0 && html`<path class="bars ${layers.kind(at)}" d="${box(below, (below += count))}"/>`;
    return members.length > 0 && html`<g><title>${name}: ${num(members.length)}</title>${layers.count(members).map(layer)}</g>`;
  };

  // One edge lies on the threshold, so no bar holds rows from both sides of it.
  const binsOf = (members, column, cut) => {
    const known = Float32Array.from(members, (row) => column[row]).filter(Number.isFinite).sort();
    const skipped = Math.floor(known.length / OUTLIERS);
    const ends = [known[skipped], known.at(-1 - skipped), cut].filter(Number.isFinite);
    const [low, high] = ends.length ? [Math.min(...ends), Math.max(...ends)] : [0, 1];
    const whole = known.every(Number.isInteger);
    const step = Math.max(whole ? 1 : Math.abs(high) * 1e-6, Leafsum.tickStep(high - low || Math.abs(low) || 1, BINS));
    const anchor = !Number.isFinite(cut) ? step * Math.floor(low / step) : whole ? Math.ceil(cut) : Leafsum.single(cut);
    const [first, last] = [Math.min(Math.floor((low - anchor) / step), Number.isFinite(cut) ? -1 : 0), Math.max(0, Math.floor((high - anchor) / step))];
    const edges = Array.from({ length: last - first + 2 }, (_, at) => Math.fround(anchor + (first + at) * step));
    const inner = edges.slice(1, -1);
    const groups = Map.groupBy(members, (row) => (Number.isNaN(column[row]) ? -1 : inner.findLastIndex((edge) => column[row] >= edge) + 1));
    const name = (at) => [at > 0 && `≥ ${Leafsum.exact(edges[at])}`, at < inner.length && `< ${Leafsum.exact(edges[at + 1])}`].filter(Boolean).join(", ");
    const bins = edges.slice(1).map((to, at) => ({ from: edges[at], to, name: name(at), members: groups.get(at) ?? [] }));
    const missing = groups.has(-1) && { name: t("phrases.missing"), members: groups.get(-1) };
    return { bins, missing, anchor, pooled: known[0] < edges[0] || known.at(-1) > edges.at(-1) };
  };

  const histogram = ({ bins, missing, anchor, cut, title, own }, layers, top, width) => {
    const bottom = top + 48 + PLOT;
    const [tallest, next] = [...bins, missing].map((bin) => bin.members?.length ?? 0).sort((a, b) => b - a);
    // One bar, such as that of the zeros, would flatten all the others. It is broken, and says its count.
    const sizes = [0, 5, next > 0 && tallest > TOWERS * next ? 1.5 * next : tallest];
    const span = { low: bins[0].from, high: bins.at(-1).to };
    const xTitle = Leafsum.shorten(title, report.given.phrases.names, width - 80);
    const { x, y, axes } = Leafsum.plot({ width, top: bottom - PLOT, bottom, right: missing ? width - MISSING_ROOM - 16 : undefined, x: span, y: sizes, xTitle, yTitle: t("report.rows") });
    // A few rows stay in sight beside many.
    const bar = (left, right) => (from, to) => `M${left} ${y.at(from)}V${Math.min(y.at(to), y.at(from) - 1.5)}H${right}V${y.at(from)}z`;
    const column = (bin, left, right) => {
      const size = bin.members.length;
      if (size <= y.high) return stack(layers, bin, bar(left, right));
      const shrunk = (from, to) => bar(left, right)((from * y.high) / size, (to * y.high) / size);
      const before = right > width - 70;
      return html`${stack(layers, bin, shrunk)}<path class="break" d="M${left - 1} ${y.end + 34}L${right + 1} ${y.end + 28}"/><text class="halo" x="${before ? left - 5 : right + 5}" y="${y.end + 15}"${before && html` text-anchor="end"`}>↑ ${num(size)}</text>`;
    };
    const blanks = missing && html`${column(missing, width - 36, width - 20)}${Leafsum.xAxis([{ at: width - 28, text: missing.name }], bottom)}`;
    const label = Leafsum.exact(cut);
    const half = 0.6 * Leafsum.textWidth(label);
    const line = Number.isFinite(cut) && html`<path class="threshold" d="M${x.at(anchor)} ${bottom - PLOT - 26}V${bottom}"/><text class="threshold" x="${Math.max(half, Math.min(x.at(anchor), width - half))}" y="${bottom - PLOT - 31}">${label}</text>`;
    const mark = Number.isFinite(own) && html`<path class="own" transform="translate(${x.at(Math.max(span.low, Math.min(own, span.high)))} ${bottom})" d="M0 0l5 8h-10z"/>`;
    return { height: bottom + 44, markup: html`${axes}${bins.map((bin) => column(bin, x.at(bin.from), x.at(bin.to)))}${blanks}${line}${mark}` };
  };

  // The commonest of each side, and the rest of that side together.
  const categoriesOf = (sides, feature) => {
    const { rows, phrases } = report.given;
    const column = rows.column(feature);
    const grouped = sides.map(({ members }) => [...Map.groupBy(members, (row) => column[row])].sort(([, a], [, b]) => b.length - a.length));
    return grouped.flatMap((groups, side) => {
      const most = Math.max(CATEGORIES / 2, CATEGORIES - grouped[1 - side].length);
      const rest = groups.length > most ? groups.filter(([code], at) => at >= most - 1 && !Number.isNaN(code)) : [];
      const skipped = new Set(rest);
      const bars = groups.filter((group) => !skipped.has(group)).map(([code, members]) => ({ side, code, name: phrases.value(feature, code), members }));
      return rest.length ? [...bars, { side, name: t("phrases.more", { count: num(rest.length) }), members: rest.flatMap(([, members]) => members) }] : bars;
    });
  };

  const categoryBars = ({ bins, sides, own }, layers, top, width) => {
    const names = bins.map(({ name }) => name);
    const labels = names.map((name) => Leafsum.shorten(name, names, 0.42 * width));
    const sizes = bins.map(({ members }) => members.length);
    const x = new Scale(0, Math.max(...sizes), Leafsum.widest(labels) + 12, width - Leafsum.widest(sizes.map((size) => num(size))) - 10);
    let y = top;
    const line = (bin, at) => {
      const opens = bin.side !== bins[at - 1]?.side;
      y += opens ? 2 * LINE + 4 : LINE;
      const box = (from, to) => `M${x.at(from)} ${y - 12}H${Math.max(x.at(to), x.at(from) + 1.5)}v15H${x.at(from)}z`;
      return html`${opens && html`<path class="threshold" d="M0 ${y - LINE - 16}H${width}"/><text class="heading" y="${y - LINE}">${sides[bin.side].name}</text>`}
        <text x="${x.start - 6}" y="${y}" text-anchor="end"${bin.code !== undefined && Object.is(bin.code, own) && html` class="own"`}>${labels[at]}</text>${stack(layers, bin, box)}<text class="aside" x="${x.at(sizes[at]) + 6}" y="${y}">${num(sizes[at])}</text>`;
    };
    const markup = html`${bins.map(line)}`;
    return { markup, height: y + 10 };
  };

  const survey = ({ tree, node: id, row }) => {
    const { model, rows, phrases } = report.given;
    const root = model.offsets[tree];
    const way = Leafsum.wayTo(model, root, id);
    const [node, members] = [way.at(-1), reaching(way)];
    const passes = row && Leafsum.path(model, tree, row.values).includes(node);
    const found = { tree, node, id, members };
    if (model.left[node] < 0) {
      const sides = [{ name: say("leaf", { node: id }), members }];
      const output = model.treeOutput[tree];
      return model.link === "argmax" ? { ...found, sides, bins: [] } : { ...found, sides, title: t("report.prediction"), ...binsOf(members, rows.prediction(output), NaN) };
    }
    const [feature, goesLeft] = [model.feature[node], goingLeft(node)];
    const side = (child) => ({
      name: say(phrases.holds(node, child) ? "yes_to" : "no_to", { node: child - root }),
      members: members.filter((each) => goesLeft(each) === (child === model.left[node])),
    });
    const sides = [model.left[node], model.right[node]].map(side);
    const asked = { ...found, sides, title: phrases.names[feature], own: passes ? row.values[feature] : undefined };
    if (model.features[feature].categorical) return { ...asked, categorical: true, bins: categoriesOf(sides, feature) };
    return { ...asked, cut: model.number[node], ...binsOf(members, rows.column(feature), model.number[node]) };
  };

  const about = ({ tree, node, id, title }) => {
    const { model, phrases } = report.given;
    const where = { tree: phrases.tree(tree), node: id };
    return model.left[node] < 0 ? say("chosen_leaf", where) : say("chosen_split", { ...where, test: `${title} ${phrases.test(node, true, 260)}` });
  };

  const counted = ({ node, members }) => {
    const { rows, explainedRows } = report.given;
    const counts = { count: num(members.length), held: num(rows.count), all: num(report.data.trees.counts[node]), total: num(explainedRows) };
    return say(rows.whole && rows.count === explainedRows ? "reach" : "reach_held", counts);
  };

  // With the share of the second class, or the mean target.
  const branches = ({ sides }) => {
    const { rows, classes } = report.given;
    const target = rows.targets === 1 && classes.length <= 2 && rows.target(0);
    const mean = (members) => {
      const known = Float64Array.from(members, (row) => target[row]).filter(Number.isFinite);
      const value = known.reduce((sum, each) => sum + each, 0) / known.length;
      if (!known.length) return "–";
      const text = classes.length ? percent(value, 1) : Leafsum.short(value, 4);
      return known.length < members.length ? say("of_known", { value: text, count: num(known.length) }) : text;
    };
    return html`<table class="counts"><thead><tr><td></td><th scope="col">${t("report.rows")}</th>${target && html`<th scope="col">${classes.length ? say("share_of", { name: classes[1] }) : say("mean_target")}</th>`}</tr></thead>
      <tbody>${sides.map(({ name, members }) => html`<tr><th scope="row">${name}</th><td>${num(members.length)}</td>${target && html`<td>${mean(members)}</td>`}</tr>`)}</tbody></table>`;
  };

  Leafsum.figure("node_rows", {
    kind: "decisions",
    widest: 520,

    draw({ shown }, state, width) {
      if (!shown) return html``;
      const layers = layersOf();
      const entries = layers.names.map((name, at) => [html`<path class="bars ${layers.kind(at)}" d="M-5-5h10v10h-10z"/>`, Leafsum.shorten(name, layers.names, width / 2 - 40)]);
      const key = entries.length ? Leafsum.legend(entries, { y: 14, width }) : { height: 0 };
      const drawn = shown.members.length > 0 && shown.bins.length > 0 && (shown.categorical ? categoryBars : histogram)(shown, layers, key.height, width);
      return html`<p class="summary" role="status"><b>${about(shown)}</b>${t("phrases.space")}${counted(shown)}</p>
        ${drawn && Leafsum.chart({ width, height: drawn.height, kind: "toy-chart decisions" }, html`${key.markup}${drawn.markup}`)}${shown.pooled && html`<p class="hint">${say("pooled")}</p>`}${shown.members.length > 0 && branches(shown)}`;
    },

    table({ shown }) {
      const layers = layersOf();
      const line = ({ name, members }) => [name, members.length, ...layers.count(members).slice(0, -1)];
      return [[shown.title ?? "", t("report.rows"), ...layers.names], ...[...shown.bins, shown.missing].filter(Boolean).map(line)];
    },

    about: ({ shown }) => Leafsum.sentences(about(shown), counted(shown)),

    connect(element, signal) {
      const browser = document.querySelector("leafsum-tree-browser");
      // The browser also follows the open row while it is out of sight, and then this can wait.
      let stale = true;
      const update = (anyway) => {
        if (!stale || !(anyway || element.checkVisibility())) return;
        stale = false;
        element.amend({ shown: survey(Leafsum.browsed(browser)) });
      };
      browser.addEventListener("leafsum-change", () => update(!(stale = true)), { signal });
      addEventListener("leafsum-address", () => update(false), { signal });
      addEventListener("beforeprint", () => update(true), { signal });
      update(true);
    },
  });
}
