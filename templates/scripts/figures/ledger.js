// needs: views/ledger
// The first `lines` trees of one row's sum, as a picture.
{
  const { t, single } = Leafsum;

  const about = ({ phrases, shown }) => t("explorer.ledger_about", { subject: phrases.subject(shown, shown.output) });

  Leafsum.figure("ledger", {
    kind: "",
    widest: 640,
    prepare(data) {
      const given = Leafsum.opened(data);
      const row = Leafsum.rowOf(given, given.row);
      const shown = { ...row, output: data.output, result: Leafsum.predict(given.model, row.values, row.start) };
      return { ...given, shown, entries: Leafsum.ledgerLines(given.phrases, shown, 0, data.lines) };
    },
    draw: (given, _, width) => Leafsum.ledgerPicture(given.phrases, given.entries, width, given.titled && about(given)),
    table: ({ phrases, shown, entries }) => [
      ["phrases.row", "phrases.tree", "explorer.path", "explorer.leaf", "explorer.leaf_value", "explorer.running"].map((key) => t(key)),
      ...entries.map(({ label, tree, path, leaf, value = NaN, running }) => [
        phrases.subject(shown, shown.output),
        ...(label ? [null, label, null] : [phrases.tree(tree), path().join(" → "), leaf]),
        single(value),
        single(running),
      ]),
    ],
    about,
  });
}
