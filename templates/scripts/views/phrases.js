// A model's values and tests in words.
//   const phrases = new Leafsum.Phrases(model, {names, outputs, decimals})   each is optional
{
  const { t, num, exact, shorten, textWidth } = Leafsum;

  // For margins. It depends on the model alone, so that columns hold still during an edit.
  const decimalsOf = ({ trees, outputs, offsets, left, number, intercept }) => {
    let squares = 0;
    for (let tree = 0; tree < trees; tree++) {
      let largest = 0;
      for (let node = offsets[tree]; node < offsets[tree + 1]; node++) {
        if (left[node] < 0) largest = Math.max(largest, Math.abs(number[node]));
      }
      squares += largest ** 2;
    }
    // Beside a large intercept, float32 has no digits left for tiny leaves.
    const typical = Math.max(Math.sqrt(squares / outputs), ...Array.from(intercept, (start) => Math.abs(start) / 100)) || 1;
    return Math.min(Math.max(0, 3 - Math.floor(Math.log10(typical))), 12);
  };

  Leafsum.Phrases = class {
    constructor(model, { names, outputs, decimals } = {}) {
      this.model = model;
      this.classes = model.link === "softmax" || model.link === "argmax";
      this.names = names ?? model.features.map(({ name }) => name);
      const key = this.classes ? "phrases.class" : "phrases.output";
      this.outputs = outputs ?? Array.from({ length: model.outputs }, (_, number) => t(key, { number }));
      this.decimals = decimals ?? decimalsOf(model);
    }

    // The tree's number in the file. A tree with vector leaves stands in the model once per output.
    tree(tree) {
      return this.model.treeNumber?.[tree] ?? tree;
    }

    category(feature, value) {
      return this.model.features[feature].categories?.[Math.floor(value)];
    }

    // Only a category's name is shortened to `width`.
    value(feature, value, width = Infinity) {
      if (Number.isNaN(value)) return t("phrases.missing");
      const name = this.category(feature, value);
      if (name === "") return '""';
      return name === undefined ? exact(value) : shorten(name, this.model.features[feature].categories, width);
    }

    // For a CSV.
    cell(feature, value) {
      return this.category(feature, value) ?? Leafsum.single(value);
    }

    // What follows the feature's name. It holds on the left, or for categories on the right.
    // Categories are listed as far as `room` allows, each within `width`, and the rest are counted.
    test(node, holds = true, room = Infinity, width = room) {
      const { categorySets, feature } = this.model;
      if (!categorySets.has(node)) return this.#comparison(node, holds);
      const codes = categorySets.get(node);
      const listed = [];
      for (const code of codes) {
        const name = this.value(feature[node], code, width);
        if ((room -= textWidth(name) + 8) < 0 && listed.length) break;
        listed.push(name);
      }
      if (listed.length < codes.size) listed.push(t("phrases.more", { count: num(codes.size - listed.length) }));
      return `${holds ? "∈" : "∉"} {${listed.join(", ")}}`;
    }

    #comparison(node, left) {
      const { features, feature, number, defaultLeft, apartLeft } = this.model;
      const { apart, apart_held: held } = features[feature[node]];
      const strays = Number.isFinite(apart) && Boolean(apartLeft[node]) !== apart < number[node];
      if (number[node] === Infinity) {
        const value = strays ? this.value(feature[node], apart) : "";
        if (defaultLeft[node]) return `${left ? "≠" : "="} ${value}`;
        const test = t(left ? "phrases.is_present" : "phrases.is_missing");
        return strays ? t(left ? "phrases.but_not" : "phrases.or_equal", { test, value }) : test;
      }
      const test = `${left ? "<" : "≥"} ${exact(number[node])}`;
      if (!held || !strays) return test;
      const key = Boolean(apartLeft[node]) === left ? "phrases.or_equal" : "phrases.but_not";
      return t(key, { test, value: exact(apart) });
    }

    holds(node, child) {
      return (child === this.model.left[node]) !== this.model.categorySets.has(node);
    }

    prediction(prediction, output) {
      const { link } = this.model;
      if (link === "argmax") return this.outputs[prediction[0]];
      const value = prediction[output];
      if (link === "identity" || link === "sorted") return num(value, this.decimals);
      if (value === Infinity) return "∞";
      if (value >= 0.1 && value <= 0.9999) return num(value, 4);
      // Rounding must not turn a high probability into a certainty.
      return value > 0.9999 && value < 1 ? exact(value) : Leafsum.short(value, 4);
    }

    // Which row this is, and for which output: {number, id, edited}.
    subject({ number, id, edited }, output) {
      let row = t(number === null ? "phrases.your_values" : id ? "phrases.row_id" : "phrases.row_number", { row: number, id });
      if (edited && number !== null) row = t("phrases.edited", { row });
      return this.model.outputs > 1 && output !== undefined ? t("phrases.row_output", { row, output: this.outputs[output] }) : row;
    }
  };

  // A float32 as a CSV holds it: in its short spelling, and blank if it is missing.
  Leafsum.single = (value) => (Number.isNaN(value) ? null : Number(Leafsum.typed(value)));

  Leafsum.sentences = (...all) => all.filter(Boolean).join(t("phrases.space"));
}
