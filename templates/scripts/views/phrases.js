// A model's values and tests in words, and text fitted to a width, as render/phrases.py.
//   new Leafsum.Phrases(model, {names, outputs, decimals})   from Phrases.settings
{
  Leafsum.clip = (text, width) => {
    if (Leafsum.textWidth(text) <= width) return text;
    const kept = [...text].slice(0, Math.floor(width / 4));
    while (kept.length && Leafsum.textWidth(kept) + 10 > width) kept.pop();
    return `${kept.join("")}…`;
  };

  Leafsum.Phrases = class {
    constructor(model, { names, outputs, decimals }) {
      Object.assign(this, { model, names, outputs, decimals });
    }

    value(feature, value) {
      if (Number.isNaN(value)) return Leafsum.t("phrases.missing");
      return this.model.features[feature].categories?.[Math.floor(value)] ?? Leafsum.exact(value);
    }

    test(node, holds = true) {
      const { categorySets, feature } = this.model;
      if (!categorySets.has(node)) return this.#comparison(node, holds);
      const listed = Array.from(categorySets.get(node), (code) => this.value(feature[node], code));
      return `${holds ? "∈" : "∉"} {${listed.join(", ")}}`;
    }

    #comparison(node, left) {
      const { features, feature, number, defaultLeft, apartLeft } = this.model;
      const { apart, apart_held: held } = features[feature[node]];
      const strays = Number.isFinite(apart) && Boolean(apartLeft[node]) !== apart < number[node];
      if (number[node] === Infinity) {
        const others = [...(defaultLeft[node] ? [] : [NaN]), ...(strays ? [apart] : [])];
        const listed = others.map((value) => this.value(feature[node], value)).join(", ");
        return others.length > 1 ? `${left ? "∉" : "∈"} {${listed}}` : `${left ? "≠" : "="} ${listed}`;
      }
      const test = `${left ? "<" : "≥"} ${Leafsum.exact(number[node])}`;
      if (!held || !strays) return test;
      const key = Boolean(apartLeft[node]) === left ? "phrases.or_equal" : "phrases.but_not";
      return Leafsum.t(key, { test, value: Leafsum.exact(apart) });
    }

    holds(node, child) {
      return (child === this.model.left[node]) !== this.model.categorySets.has(node);
    }

    prediction(prediction, output) {
      const { link } = this.model;
      if (link === "argmax") return this.outputs[prediction[0]];
      const value = prediction[output];
      if (link === "identity" || link === "sorted") return Leafsum.num(value, this.decimals);
      if (value === Infinity) return "∞";
      if (value >= 0.1 && value <= 0.9999) return Leafsum.num(value, 4);
      return value > 0.9999 && value < 1 ? Leafsum.exact(value) : Leafsum.short(value, 4);
    }
  };
}
