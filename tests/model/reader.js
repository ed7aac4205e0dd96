// Runs the browser's reader in Node for test_reader.py. Each job names a file, and may give rows.
const { readFileSync } = require("node:fs");
const { runInThisContext } = require("node:vm");

const { code, tasks, jobs } = JSON.parse(readFileSync(0, "utf8"));
globalThis.window = globalThis;
runInThisContext(code);

const run = ({ file, allRounds, values, starts, text }) => {
  const model = Leafsum.readModel(Leafsum.readDocument(readFileSync(file)), tasks, allRounds);
  const pasted = text === undefined ? {} : Leafsum.readRows(text, model);
  const rows = (values ?? []).map((cells, at) => {
    const [row, start] = [Float32Array.from(cells, (cell) => cell ?? NaN), starts?.[at]];
    const { leaves, margin, prediction } = Leafsum.predict(model, row, start);
    const contribs = Array.from(margin, (_, output) => Leafsum.contributions(model, row, output, start));
    return { leaf: leaves, margin, prediction, contribs };
  });
  const { features, rounds, treeNumber, treeRound } = model;
  return { features, rounds, treeNumber, treeRound, rows, pasted, importances: Leafsum.importances(model) };
};

const results = jobs.map((job) => {
  try {
    return run(job);
  } catch (error) {
    if (!(error instanceof Leafsum.Refusal)) throw new Error(job.file, { cause: error });
    return { refused: error.key, message: Leafsum.t(`open.${error.key}`, error.values) };
  }
});
process.stdout.write(JSON.stringify(results, (_, value) => (ArrayBuffer.isView(value) ? [...value] : value)));
