// The columns of the list of rows: Leafsum.report.columns(). Each is {key, title, values, text(value)},
// with `names` if its values are codes, and `shown` if it is listed unasked.
{
  const { t, report } = Leafsum;
  const OUTPUTS = 2;

  const column = (key, title, values, text, more) => ({
    key,
    title,
    values,
    ...more,
    text: (value) => (Number.isNaN(value) ? t("phrases.missing") : (more?.names?.[value] ?? text(value))),
  });

  const targetsOf = ({ rows, classes, targets }) =>
    Array.from({ length: rows.targets }, (_, at) => {
      const values = rows.target(at);
      // A binary model may be trained on probabilities.
      const names = classes.length && !values.some((value) => value % 1 > 0) ? classes : null;
      const title = rows.targets > 1 ? t("report.target_of", { name: targets[at] ?? at }) : t("report.target");
      // A year takes no comma.
      return column(`target${at || ""}`, title, values, (value) => Leafsum.short(value, 7).replace(/^([12]),(\d{3})$/, "$1$2"), { names, shown: at < OUTPUTS, truth: true });
    });

  const predictionsOf = ({ model, rows, classes, outputs, phrases }) => {
    // As many decimals on each line, so that a column can be read downwards.
    const chance = ["sigmoid", "softmax"].includes(model.link);
    const text = (value) => (chance && value >= 0.001 && value < 0.1 ? Leafsum.num(value, 4) : phrases.prediction([value], 0));
    if (model.link === "softmax") {
      const [best, highest] = [new Int32Array(rows.count), Float32Array.from(rows.prediction(0))];
      for (let output = 1; output < rows.predictions; output++) {
        rows.prediction(output).forEach((value, at) => value > highest[at] && ([best[at], highest[at]] = [output, value]));
      }
      return [column("class", t("report.prediction"), best, String, { names: classes, shown: true }), column("prediction", t("report.probability"), highest, text, { shown: true })];
    }
    const names = classes.length && ["argmax", "step"].includes(model.link) ? classes : null;
    return Array.from({ length: rows.predictions }, (_, at) => {
      const alone = classes.length && model.link === "sigmoid" ? "report.probability" : "report.prediction";
      const title = rows.predictions > 1 ? t("report.prediction_of", { name: outputs[at] }) : t(alone);
      return column(`prediction${at || ""}`, title, rows.prediction(at), text, { names, shown: at < OUTPUTS });
    });
  };

  const build = (given) => {
    const { model, rows, used, phrases } = given;
    const features = new Set([...used, ...model.features.keys()]);
    const feature = (at) => {
      const { name, categories } = model.features[at];
      return column(`x${at}`, name, rows.column(at), (value) => phrases.value(at, value), { names: categories?.length ? categories : null, feature: true });
    };
    const { loss } = report.data.rows;
    const lossText = (value) => (model.link === "identity" ? Leafsum.num(value, phrases.decimals) : loss === "log_loss" ? Leafsum.num(value, 3) : Leafsum.short(value, 3));
    return [
      column("row", t("phrases.row"), rows.numbers, String),
      ...targetsOf(given),
      ...predictionsOf(given),
      ...(loss && rows.loss ? [column("loss", t(`report.${loss}`), rows.loss, lossText)] : []),
      ...[...features].map(feature),
    ];
  };

  let built;
  report.columns = () => (built ??= build(report.given));
}
