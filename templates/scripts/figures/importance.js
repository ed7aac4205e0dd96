// Features by their mean absolute contribution, beside their shares of the gain and the splits.
// Its data is `importance` from figures/live/features.py.
{
  const { html, t, percent, widest } = Leafsum;
  const FEATURES = 20;
  const LINE = 24;

  const columnsOf = ({ contributions, importances }) => {
    const leading = (values) => Array.from(values.slice(0, FEATURES), (value) => Math.max(0, value));
    const shares = (key, values) => {
      const total = values.reduce((sum, value) => sum + Math.max(0, value), 0) || 1;
      return { title: t(key), values: leading(values).map((value) => value / total), write: (share) => percent(share) };
    };
    const decimals = Math.max(0, 2 - Math.floor(Math.log10(contributions[0] || 1)));
    const write = (size) => (size >= 1e6 || decimals > 7 ? Leafsum.rough(size, 3) : Leafsum.num(size, decimals));
    return [{ title: t("report.contribution"), values: leading(contributions), write }, shares("report.gain", importances.total_gain), shares("report.splits", importances.weight)];
  };

  Leafsum.figure("importance", {
    kind: "",
    widest: 720,

    draw(given, state, width) {
      const { names } = given;
      const labels = names.slice(0, FEATURES).map((name) => Leafsum.shorten(name, names, 0.3 * width));
      const [left, height] = [widest(labels) + 4, 28 + LINE * labels.length];
      const label = (text, at) => html`<text x="${left}" y="${40 + LINE * at}" text-anchor="end">${text !== names[at] && html`<title>${names[at]}</title>`}${text}</text>`;
      const columns = columnsOf(given);
      // The first has the longest title.
      const widths = [0.4, 0.34, 0.26].map((share) => Math.floor(share * (width - left)));
      const column = ({ title, values, write }, index) => {
        const unit = Math.max(6, widths[index] - 16 - widest(values.map(write))) / (Math.max(...values) || 1);
        const bar = (value, at) => {
          const length = Math.round(10 * unit * value) / 10;
          return html`<g transform="translate(0 ${40 + LINE * at})"><rect y="-12" width="${length}" height="15"/><text x="${length + 4}" class="small">${write(value)}</text></g>`;
        };
        const start = widths.slice(0, index).reduce((sum, each) => sum + each, left + 8);
        return html`<g transform="translate(${start})"${!index && html` class="main"`}><text y="14" class="heading">${title}</text><path d="M0 24V${height}"/>${values.map(bar)}</g>`;
      };
      return Leafsum.chart({ width, height, kind: "bar-rows" }, html`${labels.map(label)}${columns.map(column)}`);
    },

    table(given) {
      const columns = columnsOf(given);
      return [[t("report.feature"), ...columns.map(({ title }) => title)], ...given.names.slice(0, FEATURES).map((name, at) => [name, ...columns.map(({ values }) => values[at])])];
    },
  });
}
