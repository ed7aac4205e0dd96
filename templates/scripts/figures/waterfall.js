// needs: views/waterfall
// One row's waterfall. It is given the checked numbers, and of the model only what names them.
{
  const { t } = Leafsum;
  const subject = ({ phrases, row }) => phrases.subject(row, row.output);
  const about = (given) => t("waterfall.about", { subject: subject(given) });

  Leafsum.figure("waterfall", {
    kind: "",
    widest: 760,
    // JSON has no NaN or Infinity.
    prepare: ({ row, ...data }) => ({
      phrases: new Leafsum.Phrases(data.model, data),
      row: { ...row, values: row.values.map((value) => value ?? NaN), prediction: row.prediction.map((value) => value ?? Infinity) },
      titled: data.titled,
    }),
    draw: (given, _, width) => Leafsum.waterfall(given.phrases, given.row, width, { title: given.titled && about(given) }),
    table: (given) => [
      [t("phrases.row"), t("waterfall.term"), t("waterfall.value"), t("waterfall.amount")],
      ...Leafsum.waterfallLines(given.phrases, given.row).map((line) => [subject(given), ...line]),
    ],
    about,
  });
}
