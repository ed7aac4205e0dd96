// needs: views/rows
// The explorer's inputs: for each feature a box or a menu, and a slider over the margin's profile.
//   const inputs = new Leafsum.Inputs(given)
//   inputs.fields                    for the state: xN is feature N's edit, or null; and `seek`
//   inputs.draw(values, original, output, seek)   only the features whose names hold `seek`
{
  const { html, part, t, typed, Scale } = Leafsum;
  // A browser stalls on tens of thousands of controls, most of which would change nothing.
  const ALL_LISTED = 1000;
  const SAMPLE = 400; // enough rows to find the outliers
  const TELLING = 20; // so many whole numbers are no accident
  const SEARCHED = 8; // from so many features on, the list scrolls

  const quantile = (sorted, share) => {
    const place = share * (sorted.length - 1);
    const below = sorted[Math.floor(place)];
    return below + (place % 1) * (sorted[Math.ceil(place)] - below);
  };

  // It reaches both sides of every threshold, and over the rows apart from their outliers. It stays
  // within the rows' own range where they reach that far, and whole numbers stay whole.
  const sliderOf = (thresholds, column) => {
    const cuts = thresholds.filter((cut) => Math.abs(cut) < 1e37);
    if (!cuts.length) return null;
    const [first, last] = [cuts[0], cuts.at(-1)];
    const known = column().filter(Number.isFinite);
    const stride = 1 + Math.floor(known.length / SAMPLE);
    const sample = known.filter((_, at) => at % stride === 0).sort();
    const bulk = sample.length ? [quantile(sample, 0.02), quantile(sample, 0.98)] : [];
    const ends = [first, last, ...bulk];
    const room = (Math.max(...ends) - Math.min(...ends)) / 20 || Math.abs(first) / 2 || 1;
    const round = Scale.around([first - room, last + room, ...bulk], 0, 1000, 20);

    const [least, most] = [known.reduce((a, b) => Math.min(a, b), Infinity), known.reduce((a, b) => Math.max(a, b), -Infinity)];
    const floor = Math.max(round.low, least < first ? least : first > 0 ? 0 : -Infinity);
    const ceiling = Math.min(round.high, most >= last ? most : Infinity);
    const whole = known.every(Number.isInteger) && (known.length >= TELLING || cuts.every(Number.isInteger)) && ceiling - floor < 2 ** 24;
    const size = whole ? 1 : Leafsum.tickStep(ceiling - floor, 200);
    // In steps: inwards from the limits, unless that would lose a threshold.
    const steps = (value) => Number((value / size).toPrecision(7 + 2 * whole));
    const below = Math.min(Math.ceil(steps(floor)), Math.ceil(steps(first)) - 1);
    const above = Math.max(Math.floor(steps(ceiling)), Math.ceil(steps(last)));
    const [low, high, step] = [below * size, above * size, size].map((each) => Number(each.toPrecision(12)));
    const scale = new Scale(low, high, 0, 1000);
    const places = thresholds.map((cut) => Math.round(Math.max(0, Math.min(scale.at(cut), 1000))));
    return { low, high, step, places, ticks: `M0 32.5H1000${[...new Set(places)].map((x) => `M${x} 29v7`).join("")}` };
  };

  const profilePath = ({ places }, profile, low, unit) => {
    const y = (at) => Math.round(10 * (23 - unit * (profile[at] - low))) / 10;
    let d = `M0 ${y(0)}`;
    for (let at = 0; at < places.length; at++) if (y(at + 1) !== y(at)) d += `H${places[at]}V${y(at + 1)}`;
    return `${d}H1000`;
  };

  // Of too many categories for a menu, the name is typed.
  const byName = ({ categories }) => ({
    read: (text) => (text ? [categories.indexOf(text)].find((code) => code >= 0) : NaN),
    accepts: t("explorer.accepts_name"),
  });

  Leafsum.Inputs = class {
    // `features` counts them all, if `model` has been cut down to those in use.
    constructor({ model, rows, phrases, features = model.features.length }) {
      Object.assign(this, { model, features });
      const used = new Set(model.feature);
      const lines = rows.column ? [] : Array.from({ length: rows.count }, (_, index) => rows.at(index).values);
      const column = rows.column ?? ((feature) => Float32Array.from(lines, (values) => values[feature]));
      const listed = [...model.features.keys()].filter((feature) => model.features.length <= ALL_LISTED || used.has(feature));
      this.inputs = listed.map((feature) => ({
        ...model.features[feature],
        feature,
        key: `x${feature}`,
        label: phrases.names[feature],
        used: used.has(feature),
        slider: sliderOf(Leafsum.thresholds(model)[feature], () => column(feature)),
      }));
      const field = (input) => ({
        start: null,
        write: typed,
        read: (text) => Leafsum.readValue(input, text),
        accepts: t(input.categorical ? "explorer.accepts_code" : "explorer.accepts"),
        typed: input.categories?.length > ALL_LISTED ? byName(input) : undefined,
      });
      const seek = { ...Leafsum.field.passing(""), read: (text) => text };
      this.fields = { seek, ...Object.fromEntries(this.inputs.map((input) => [input.key, field(input)])) };
    }

    #field({ feature, key, name, label, categories, slider, used }, value, edited, picture) {
      const option = (text, code) => html`<option value="${text}" data-value="${code}"${code === value && " selected"}>${text}</option>`;
      const control = categories?.length && categories.length <= ALL_LISTED
        ? html`<select name="${name}" data-key="${key}" autocomplete="off"><option value="">${t("explorer.blank_option")}</option>${categories.map(option)}</select>`
        : Leafsum.box({ key, name, value: categories?.[value] ?? typed(value), placeholder: t("phrases.missing") });
      const below = slider
        ? html`<div class="slider${Number.isNaN(value) && " absent"}"><svg viewBox="0 0 1000 40" preserveAspectRatio="none" aria-hidden="true"><path class="cuts" d="${slider.ticks}"/></svg>${picture}${Leafsum.slider(
            { ...slider, key, value: typed(value), label: t("explorer.slide", { name: label }) },
          )}</div>`
        : !used && html`<div class="hint">${t("explorer.unused")}</div>`;
      return html`<div class="field${edited && " edited"}" data-index="${feature}"><label><span>${label}</span>${control}</label><button type="button" class="blank" ${Leafsum.sets(
        { [key]: "" },
      )} title="${t("explorer.blank_title")}" aria-label="${t("explorer.blank", { name: label })}">×</button>${below}${Leafsum.fault(key)}</div>`;
    }

    draw(values, original, output, seek) {
      const profiles = Leafsum.profiles(this.model, values, output);
      const lows = profiles.map((profile) => profile.reduce((a, b) => Math.min(a, b)));
      const spans = profiles.map((profile, feature) => profile.reduce((a, b) => Math.max(a, b)) - lows[feature]);
      // One vertical scale, so that a feature that matters little looks nearly flat.
      const unit = 21 / (spans.reduce((a, b) => Math.max(a, b), 0) || 1);

      // A field is written again only if its value has changed, and its line only if that has.
      const sought = seek.trim().toLowerCase();
      const found = sought ? this.inputs.filter(({ label, name }) => `${label} ${name}`.toLowerCase().includes(sought)) : this.inputs;
      const fields = found.map((input) => {
        const { feature, slider, key } = input;
        const [value, edited] = [values[feature], !Object.is(values[feature], original[feature])];
        const d = slider && profilePath(slider, profiles[feature], lows[feature], unit);
        if (d !== input.d) {
          const line = slider && html`<svg viewBox="0 0 1000 40" preserveAspectRatio="none" aria-hidden="true"><path class="profile" d="${d}"/></svg>`;
          Object.assign(input, { d, picture: slider && part(`line-${key}`, line) });
        }
        if (!Object.is(value, input.value) || edited !== input.edited) {
          Object.assign(input, { value, edited, markup: this.#field(input, value, edited, input.picture) });
        }
        return part(key, slider ? input.markup.holding(input.picture) : input.markup);
      });
      const unlisted = this.features - this.inputs.length;
      const search = this.inputs.length >= SEARCHED && html`<input class="box seek" type="text" data-key="seek" value="${seek}" placeholder="${t("explorer.seek", { count: Leafsum.num(this.inputs.length) })}" aria-label="${t("explorer.seek", { count: Leafsum.num(this.inputs.length) })}" autocomplete="off" spellcheck="false">`;
      return html`<div class="controls inputs"><div class="heading">${t("explorer.inputs")}</div>${search}${part(
        "fields",
        html`<div class="fields${fields.length > 50 && " many"}">${fields}</div>`,
      )}${sought && !found.length && html`<div class="hint" role="status">${t("explorer.none_found")}</div>`}${unlisted > 0 && html`<div class="hint">${t("explorer.unlisted", { count: Leafsum.num(unlisted) })}</div>`}</div>${
        this.inputs.some(({ slider }) => slider) && html`<div class="controls hint key">${t("explorer.sliders")}</div>`
      }`;
    }
  };
}
