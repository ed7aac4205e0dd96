// The explorer's inputs: for each feature a box or a menu, and a slider over the margin's profile.
//   const fields = new Leafsum.Fields(element, model, (feature, value) => …)
//   fields.write(values)                       after a change that did not come from a field
//   fields.paint(values, original, output)
{
  const { set, fill, typed } = Leafsum;

  Leafsum.Fields = class {
    constructor(root, model, edit) {
      this.model = model;
      this.fields = Array.from(root.querySelectorAll(".field"), (element) => {
        const feature = Number(element.dataset.index);
        const [box, slider] = [
          element.querySelector("[name]"),
          element.querySelector(".slider input"),
        ];
        const field = { element, box, slider, feature };
        const choose = (value) => {
          this.#write(field, value);
          edit(feature, value);
        };
        const read = () => {
          const value = this.#read(box);
          this.#complain(field, value === undefined);
          if (value !== undefined) edit(feature, value);
        };
        box.addEventListener("input", read);
        element.querySelector(".blank").addEventListener("click", () => choose(NaN));
        if (slider) {
          slider.addEventListener("input", () => choose(Math.fround(slider.value)));
          const scale = new Leafsum.Scale(Number(slider.min), Number(slider.max), 0, 1000);
          field.cuts = Leafsum.thresholds(model)[feature].map((cut) =>
            Math.round(Math.max(0, Math.min(scale.at(cut), 1000))),
          );
          const ticks = field.cuts.map((x) => `M${x} 29v7`).join("");
          fill(element, { ".cuts": { d: `M0 32.5H1000${ticks}` } });
        }
        return field;
      });
    }

    #read(box) {
      if (box.options) return box.selectedIndex > 0 ? box.selectedIndex - 1 : NaN;
      return box.validity.badInput ? undefined : Leafsum.parsed(box.value);
    }

    #write(field, value) {
      if (field.box.options) field.box.selectedIndex = Number.isNaN(value) ? 0 : value + 1;
      else field.box.value = typed(value);
      this.#complain(field, false);
    }

    #complain({ element, box }, wrong) {
      set(box, { "aria-invalid": wrong && "true" });
      fill(element, { ".fault": wrong ? Leafsum.t("explorer.bad_number") : "" });
    }

    write(values) {
      for (const field of this.fields) this.#write(field, values[field.feature]);
    }

    paint(values, original, output) {
      const profiles = Leafsum.profiles(this.model, values, output);
      const ranges = profiles.map((profile) => [
        profile.reduce((a, b) => Math.min(a, b)),
        profile.reduce((a, b) => Math.max(a, b)),
      ]);
      // One vertical scale, so that a feature that matters little looks nearly flat.
      const unit = 21 / (Math.max(...ranges.map(([low, high]) => high - low)) || 1);
      this.fields.forEach(({ element, slider, cuts, feature }) => {
        const value = values[feature];
        element.classList.toggle("edited", !Object.is(value, original[feature]));
        if (!slider) return;
        slider.classList.toggle("absent", Number.isNaN(value));
        if (!Number.isNaN(value) && Math.fround(slider.value) !== value) slider.value = value;
        const profile = profiles[feature];
        const y = (at) => Math.round(10 * (23 - unit * (profile[at] - ranges[feature][0]))) / 10;
        let d = `M0 ${y(0)}`;
        cuts.forEach((x, at) => {
          if (y(at + 1) !== y(at)) d += `H${x}V${y(at + 1)}`;
        });
        fill(element, { ".profile": { d: `${d}H1000` } });
      });
    }
  };
}
