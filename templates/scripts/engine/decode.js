// Reads the data scripts that render/payload.py writes. Each is decoded once, and shared.
//   Leafsum.data(name)   any payload's fields
//   Leafsum.model(name)  Forest's arrays in camel case, with `trees` and `outputs`. `number` is
//                        a split's threshold or a leaf's value; `feature` is -1 at a leaf.
//   Leafsum.rows(name)   {count, numbers, ids, at(index) -> {values, start}, indexOf(number)};
//                        `start` is the row's base margin, if it has one.
{
  const once = (build) => {
    const built = new Map();
    return (name) => built.get(name) ?? built.set(name, build(name)).get(name);
  };

  Leafsum.data = once((name) => {
    const [fields, arrays] = window.leafsumData[name];
    for (const [key, [type, text]] of Object.entries(arrays)) {
      const binary = atob(text);
      const bytes = new Uint8Array(binary.length);
      for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
      fields[key] = new window[`${type}Array`](bytes.buffer);
    }
    return fields;
  });

  Leafsum.model = once((name) => {
    const data = Leafsum.data(name);
    const children = (steps) => Int32Array.from(steps, (step, node) => (step ? node + step : -1));
    const sets = Object.entries(data.categorySets);
    return {
      ...data,
      trees: data.treeOutput.length,
      outputs: data.intercept.length,
      left: children(data.toLeft),
      right: children(data.toRight),
      categorySets: new Map(sets.map(([node, codes]) => [Number(node), new Set(codes)])),
    };
  });

  Leafsum.rows = once((name) => {
    const { width, numbers, values, ids, baseMargin } = Leafsum.data(name);
    const count = numbers.length;
    const line = (array, index, size) => array.slice(index * size, (index + 1) * size);
    return {
      count,
      numbers,
      ids,
      indexOf: (number) => numbers.indexOf(number),
      at: (index) => ({
        values: line(values, index, width),
        start: baseMargin ? line(baseMargin, index, baseMargin.length / count) : undefined,
      }),
    };
  });
}
