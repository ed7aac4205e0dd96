// needs: views/fields views/totals views/waterfall views/ledger
// One row, open to edits, with its totals, waterfall and ledger. views/rows.js lists its data; a
// page may add `note(number)`, a few words on a row, which are hidden once the row is edited,
// the waterfall's option `running`, and `byId`, a field that reads ids for the row's box.
// Its state is `row`, `output`, `from` (the ledger's first line), and `xN` for each edited feature.
//   element.set({row: 7})       shows that row, without edits
//   Leafsum.explored(element)   {number, id, values, original, start, edited, output, result}.
//       `result` is Leafsum.predict's, with the output's `contributions`.
{
  const { html, part, t, field, num, single } = Leafsum;
  const LINES = 4;
  const PAPER = 680; // the waterfall's room in print, where no input stands beside it
  const NAMED_EDITS = 8;

  // Without rows, every value starts missing.
  const unedited = (given, number) => {
    if (given.unedited?.number !== number) {
      const { model } = given;
      const row = Leafsum.rowOf(given, number) ?? { number, values: new Float32Array(model.features.length).fill(NaN), start: model.intercept };
      given.unedited = { ...row, before: Leafsum.predict(model, row.values, row.start), shares: [] };
    }
    return given.unedited;
  };

  const explore = (given, state) => {
    const { model, phrases, inputs } = given;
    const { shares, ...row } = unedited(given, state.row);
    const edits = inputs.inputs.filter(({ key }) => state[key] !== null);
    const values = Float32Array.from(row.values);
    for (const { feature, key } of edits) values[feature] = state[key];
    const result = Leafsum.predict(model, values, row.start);
    // Until the reader picks a class, the one shown is the one predicted.
    const likeliest = phrases.classes ? Leafsum.link("argmax", result.margin)[0] : null;
    const output = state.output ?? likeliest ?? 0;
    const own = (shares[output] ??= Leafsum.contributions(model, row.values, output, row.start));
    const contributions = edits.length ? Leafsum.contributions(model, values, output, row.start) : own;
    const first = Math.max(0, Math.min(state.from, Leafsum.treesOf(model, output).length - LINES));
    return { ...row, values, original: row.values, edits, edited: edits.length > 0, likeliest, output, first, own, result: { ...result, contributions } };
  };

  const explored = (given, state) => {
    if (given.explored?.state !== state) given.explored = { state, row: explore(given, state) };
    return given.explored.row;
  };

  Leafsum.explored = ({ given, state }) => explored(given, state);

  // The axis also covers the unedited row, so that a bar's movement means a change.
  const waterfall = ({ phrases, running }, row, width, title) =>
    Leafsum.waterfall(phrases, { ...row, ...row.result }, width, { title, running, held: Leafsum.waterfallEnds(row.own) });

  const toolbar = ({ rows, note, byId }, row) => {
    const resets = Object.fromEntries(row.edits.map(({ key }) => [key, null]));
    const named = byId && { label: "ID", text: byId.write(row.number) };
    return html`<div class="controls toolbar">${rows.count > 0 && Leafsum.stepper({ key: "row", value: row.number, numbers: rows.numbers, ...named })}
      <span class="identity">${byId ? t("phrases.row_number", { row: row.number }) : row.id && t("explorer.id", row)}</span><span class="truth"${row.edited && " data-stale"}>${note?.(row.number)}</span>
      <button type="button" class="reset" ${Leafsum.sets(resets)}>${t("explorer.reset")}</button></div>`;
  };

  Leafsum.figure("explorer", {
    kind: "",
    widest: 1200,

    prepare(data) {
      const given = Leafsum.opened(data);
      return { ...given, inputs: new Leafsum.Inputs(given) };
    },

    fields: ({ model, rows, row, inputs, byId }) => ({
      row: { ...field.among(row, rows.numbers, "row"), typed: byId },
      output: field.integer(null, 0, model.outputs - 1),
      from: field.integer(0, 0, Math.max(0, Math.ceil(model.trees / model.outputs) - LINES)),
      ...inputs.fields,
    }),

    // Another row comes without the edits, and a row's own value is no edit.
    settle(given, state, changes) {
      const { values } = unedited(given, state.row);
      for (const { key, feature } of given.inputs.inputs) {
        if (("row" in changes && !(key in changes)) || Object.is(state[key], values[feature])) state[key] = null;
      }
      return state;
    },

    draw(given, state, width) {
      const { model, phrases, inputs } = given;
      const row = explored(given, state);
      const heading = (key) => html`<div class="heading">${t(key)} <span class="subject">${model.outputs > 1 && phrases.outputs[row.output]}</span></div>`;
      // From this width, styles/explorer.css puts the inputs beside the waterfall.
      const beside = width >= 560 ? Math.floor(0.64 * width) - 20 : width;
      return html`${part("toolbar", toolbar(given, row))}
        <div class="bench">${Leafsum.totals(phrases, row, width)}${inputs.draw(row.values, row.original, row.output, state.seek)}
          <div class="by-feature">${heading("explorer.by_feature")}${part("waterfall", waterfall(given, row, given.printing ? PAPER : beside))}</div></div>
        <div class="by-tree">${heading("explorer.by_tree")}${Leafsum.ledgerStrip(model, row, row.first, LINES)}
          ${part("ledger", Leafsum.ledgerTable(given, row, Leafsum.ledgerLines(phrases, row, row.first, LINES)))}</div>`;
    },

    about(given, state) {
      const { phrases } = given;
      const row = explored(given, state);
      const said = row.edits.slice(0, NAMED_EDITS).map(({ feature, label }) =>
        t("explorer.edit", { name: label, from: phrases.value(feature, row.original[feature]), to: phrases.value(feature, row.values[feature]) }),
      );
      if (row.edits.length > NAMED_EDITS) said.push(t("phrases.more", { count: num(row.edits.length - NAMED_EDITS) }));
      return Leafsum.sentences(
        t("explorer.about", { subject: phrases.subject(row, row.output), value: phrases.prediction(row.result.prediction, row.output) }),
        row.edited && t("explorer.edits", { edits: said.join(t("phrases.semicolon")) }),
      );
    },

    picture(given, state) {
      const { phrases } = given;
      const row = explored(given, state);
      const title = (key) => (given.model.outputs > 1 ? t("phrases.row_output", { row: t(key), output: phrases.outputs[row.output] }) : t(key));
      return html`${Leafsum.totalsPicture(phrases, row, 640)}${waterfall(given, row, 640, title("explorer.by_feature"))}${Leafsum.ledgerPicture(
        phrases,
        Leafsum.ledgerLines(phrases, row, row.first, LINES),
        640,
        title("explorer.by_tree"),
      )}`;
    },

    // Every output's totals, then the shown output by feature and by tree.
    table(given, state) {
      const { model, phrases } = given;
      const row = explored(given, state);
      const { margin, prediction } = row.result;
      const line = (output, section) => ([term, value, amount, was = null]) =>
        [phrases.subject(row), model.outputs > 1 ? phrases.outputs[output] : null, t(section), term, value, was, amount];
      const totals = phrases.outputs.flatMap((_, output) =>
        [
          [t("waterfall.margin"), null, single(margin[output])],
          [t("waterfall.prediction"), null, model.link === "argmax" ? phrases.outputs[prediction[0]] : single(prediction[output])],
        ].map(line(output, "explorer.totals")),
      );
      const features = Leafsum.waterfallLines(phrases, { ...row, ...row.result }).slice(0, -2);
      for (const { feature } of row.edits) features[feature + 1].push(phrases.cell(feature, row.original[feature]) ?? t("phrases.missing"));
      const trees = Leafsum.ledgerLines(phrases, row, 0, Infinity).slice(0, -1).map(({ label, tree, leaf, path, value, running }) =>
        label ? [label, null, single(running)] : [t("explorer.tree_leaf", { tree: phrases.tree(tree), leaf }), path().join(" → "), single(value)],
      );
      const header = ["phrases.row", "explorer.output", "explorer.section", "waterfall.term", "waterfall.value", "explorer.was", "waterfall.amount"];
      return [header.map((key) => t(key)), ...totals, ...features.map(line(row.output, "explorer.by_feature")), ...trees.map(line(row.output, "explorer.by_tree"))];
    },

    connect(element, signal) {
      Leafsum.findTrees(element);
      const click = ({ target }) => {
        // Among hundreds of features, a bar is the quickest way to its field.
        const feature = target.closest("[data-feature]")?.dataset.feature;
        if (feature && element.state.seek) element.set({ seek: null });
        element.querySelector(`.field[data-index="${feature}"] [name]`)?.focus();
        if (!target.closest("a")) target.closest(".entry")?.querySelector("a")?.click();
      };
      element.addEventListener("click", click, { signal });
      // With `running`, the waterfall's labels wrap on a screen, and would then fill a printed page.
      for (const type of element.given.running ? ["beforeprint", "afterprint"] : []) {
        addEventListener(type, () => element.amend({ printing: type === "beforeprint" }), { signal });
      }

      // With many classes, the table of totals scrolls.
      let revealed;
      const reveal = () => {
        const totals = element.querySelector(".totals");
        const pressed = element.given.model.outputs > 3 && totals.clientHeight > 0 && totals.querySelector("[aria-pressed=true]");
        if (pressed && pressed !== revealed && pressed !== document.activeElement) {
          totals.scrollTop = pressed.closest("tr").offsetTop - totals.clientHeight / 2;
        }
        revealed = pressed;
      };
      element.addEventListener("leafsum-change", reveal, { signal });
      // It may start out hidden, and so without a height.
      const sizes = new ResizeObserver(reveal);
      sizes.observe(element);
      signal.addEventListener("abort", () => sizes.disconnect());
    },
  });
}
