// The list of figures, and the fields of their state. runtime/element.js says how to write one.
//
// A field is {start, read(text), write(value), accepts}. Whatever a reader types, and whatever an
// address holds, reaches a figure through `read`, which gives undefined for text that it refuses.
// A field may have a stricter one as `typed`, for what a reader types.
//   field.number(start, low, high)   field.integer(start, low, high)   the limits are optional
//   field.choice(start, values)      field.flag(start)
//   field.passing(start)             kept out of the address, such as whether a figure is playing
{
  const { t, parse } = Leafsum;

  const ranged = (kind, admits) => (start, low = -1e30, high = 1e30) => ({
    start,
    write: String,
    read(text) {
      const value = parse(text);
      return admits(value) && value >= low && value <= high ? value : undefined;
    },
    get accepts() {
      const limits = { low: Leafsum.short(low, 7), high: Leafsum.short(high, 7) };
      return t(low === -1e30 && high === 1e30 ? `input.any_${kind}` : `input.${kind}`, limits);
    },
  });

  Leafsum.field = {
    number: ranged("number", Number.isFinite),
    integer: ranged("integer", Number.isInteger),
    choice: (start, values) => ({ start, write: String, read: (text) => values.find((value) => String(value) === text) }),
    flag: (start = false) => ({
      start,
      write: (on) => (on ? "1" : "0"),
      read: (text) => (["1", "true"].includes(text) || (["0", "false"].includes(text) ? false : undefined)),
    }),
    passing: (start = null) => ({ start, passing: true, read: JSON.parse }),
  };

  Leafsum.figures = {};

  Leafsum.figure = (name, figure) => {
    Leafsum.figures[name] = { name, widest: 480, prepare: (given) => given, fields: () => ({}), ...figure };
    Leafsum.define?.(name); // only in a page
  };

  Leafsum.tagOf = (name) => `leafsum-${name.replaceAll("_", "-")}`;

  Leafsum.startOf = (fields) => Object.fromEntries(Object.entries(fields).map(([key, { start }]) => [key, start]));

  // The address of the figure `id` on `page`, in some state. A page may be just a #hash.
  Leafsum.href = (page, id, state) => {
    const [path, hash = id] = page.split("#");
    const pairs = Object.entries(state).filter(([, value]) => value !== null);
    return `${path}?${pairs.map(([key, value]) => `${id}.${key}=${encodeURIComponent(value)}`).join("&")}#${hash}`;
  };

  // What the build asks for: figures/bridge.py.
  Leafsum.still = (name, data, changes, width) => {
    const figure = Leafsum.figures[name];
    const given = figure.prepare(data);
    const state = { ...Leafsum.startOf(figure.fields(given)), ...changes };
    const markup = String(figure.draw(given, state, Math.min(width, figure.widest)));
    return { tag: Leafsum.tagOf(name), kind: figure.kind ?? "toy", markup, table: figure.table(given, state) };
  };
}
