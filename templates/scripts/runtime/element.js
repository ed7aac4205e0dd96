// The element that runs every live figure in a page.
//
// A figure is one function from its data, its state and its width to markup. The page calls it at
// each change, and the build calls it once, for print, notebooks and readers without scripts. So
// it may use no DOM and no Intl. To add the figure NAME, write these files and edit no other:
//   templates/scripts/figures/NAME.js      the figure; leaf_calculator.js is the one to copy
//   scripts/leafsum/figures/live/NAME.py   `draw(locale, …)`, which prepares its data
//   templates/labels/{en,zh}/NAME.toml     its words
//   templates/styles/chart/NAME.css        if styles/chart/toys.css is not enough
// A first line such as `// needs: views/phrases` loads other scripts before it. What is in base/,
// engine/ and draw/ is always there.
//
//   Leafsum.figure("NAME", {
//     fields(given)               the state's keys, as fields: draw/figure.js
//     draw(given, state, width)   markup: draw/markup.js, plot.js, controls.js and fit.js
//     table(given, state)         the CSV's lines, the header first
//   and, if it needs them,
//     about(given, state)         a sentence on what is shown, for a downloaded picture. Without
//         it, the picture lists the keys that the reader has changed.
//     prepare(data)               makes `given` from Python's data, once
//     settle(given, state, changes)   the state to use instead, when one key bears on another
//     next(given, state)          {after, changes} to move on by itself in so many ms, or null
//     drag(given, state, {name, x, y}, width)   changes for a press or a drag on an SVG element
//         with data-drag="name", in its chart's units. A finger drags only what also has
//         data-grip; elsewhere it scrolls, and a tap counts as a press.
//     hover(the same)             changes for the mouse over data-hover="name"; null once it leaves
//     arrow(given, state, {name, dx, dy})   changes for an arrow key on data-arrows="name"; up is +1
//     picture(given, state)       charts for a download, if those on the page do not say it all
//     connect(element, signal)    for what only a page can do; the signal says when to stop
//     widest, kind                480 and "toy": the most width that it takes, and its CSS class
//   })
//
// In a page:
//   Leafsum.create(name, data)    a new element. Its id, or its <figure>'s, names it in the address
//   element.given, .state         to read
//   element.set({key: value})     null puts a key back to its start
//   element.load(data)            other data; element.amend({key: value}) adds what `draw` reads
//   "leafsum-change"              bubbles after each change; detail.cause is "set" or "address"
//   Leafsum.speak(language, labels)   redraws every figure in another language
{
  const NARROWEST = 260;

  class Figure extends HTMLElement {
    #data;
    #address;
    #patch = Leafsum.patcher(this);
    #life;
    #timer;
    width = 480;

    connectedCallback() {
      this.#life = new AbortController();
      const { signal } = this.#life;
      this.#address = Leafsum.address(this);
      this.#measure();
      this.load(this.#data ?? JSON.parse(this.dataset.given));
      addEventListener("leafsum-address", () => this.#read(), { signal });
      addEventListener("leafsum-language", () => this.load(this.#data), { signal });
      // Drawing changes the height, which an observer may not do in its own turn.
      const sizes = new ResizeObserver(() => requestAnimationFrame(() => this.#measure() && this.#paint(this.typing)));
      sizes.observe(this);
      signal.addEventListener("abort", () => sizes.disconnect());
      Leafsum.listen(this, signal);
      this.figure.connect?.(this, signal);
    }

    disconnectedCallback() {
      this.#life.abort();
      clearTimeout(this.#timer);
    }

    load(data) {
      if (data !== this.#data) this.state = null;
      this.#data = data;
      if (!this.isConnected) return;
      this.given = this.figure.prepare(data);
      this.fields = this.figure.fields(this.given);
      this.#read(true);
    }

    // Adds to its data, and keeps its state.
    amend(more) {
      this.#data = { ...this.#data, ...more };
      Object.assign(this.given, more);
      this.#paint(this.typing);
    }

    // `typing` is the box that the change came from, which keeps the reader's spelling.
    set(changes, typing = null) {
      const state = { ...this.state };
      for (const key in changes) state[key] = changes[key] ?? this.fields[key].start;
      const settled = this.figure.settle?.(this.given, state, changes) ?? state;
      const moved = this.#differences(settled, this.state);
      this.state = settled;
      this.#address.set(Object.fromEntries(moved.filter((key) => !this.fields[key].passing).map((key) => [key, this.#text(key)])));
      this.#changed("set", typing);
    }

    // Whether the reader has moved it from the state that its caption describes.
    get moved() {
      return this.#differences(this.state, Leafsum.startOf(this.fields)).some((key) => !this.fields[key].passing || this.fields[key].moves);
    }

    get about() {
      if (this.figure.about) return this.figure.about(this.given, this.state);
      const keys = Object.keys(this.state).filter((key) => !this.fields[key].passing && this.#text(key) !== null);
      const edits = keys.map((key) => `${key} = ${this.#text(key)}`).join(Leafsum.t("phrases.semicolon"));
      return edits && Leafsum.t("explorer.edits", { edits });
    }

    data() {
      return this.figure.table(this.given, this.state);
    }

    #differences(state, other) {
      return Object.keys(state).filter((key) => !Object.is(state[key], other[key]));
    }

    #text(key) {
      const [field, value] = [this.fields[key], this.state[key]];
      return Object.is(value, field.start) ? null : field.write(value);
    }

    // The address is then made to say what is shown, so a value that was refused leaves it.
    #read(always = false) {
      const state = Leafsum.startOf(this.fields);
      for (const key in this.state) if (this.fields[key].passing) state[key] = this.state[key];
      const asked = this.#address.entries().filter(([key]) => Object.hasOwn(this.fields, key) && !this.fields[key].passing);
      for (const [key, text] of asked) state[key] = this.fields[key].read(text) ?? state[key];
      const before = this.state;
      this.state = this.figure.settle?.(this.given, state, {}) ?? state;
      const wrong = asked.filter(([key, text]) => this.#text(key) !== text);
      this.#address.set(Object.fromEntries(wrong.map(([key]) => [key, this.#text(key)])));
      if (always || this.#differences(this.state, before).length) this.#changed("address");
    }

    #measure() {
      const before = this.width;
      if (this.clientWidth) this.width = Math.max(NARROWEST, Math.min(this.clientWidth, this.figure.widest));
      return this.width !== before;
    }

    #paint(typing) {
      const focused = this.contains(document.activeElement);
      this.#patch(this.figure.draw(this.given, this.state, this.width), typing);
      // A control that has gone leaves the keyboard in the figure.
      if (focused && !this.contains(document.activeElement)) this.querySelector("[data-arrival], [tabindex]")?.focus({ preventScroll: true });
    }

    #changed(cause, typing) {
      this.#paint(typing);
      clearTimeout(this.#timer);
      const next = this.figure.next?.(this.given, this.state);
      if (next) this.#timer = setTimeout(() => this.set(next.changes), next.after);
      this.dispatchEvent(new CustomEvent("leafsum-change", { bubbles: true, detail: { cause, typing } }));
    }
  }

  Leafsum.define = (name) => {
    const figure = Leafsum.figures[name];
    if (customElements.get(Leafsum.tagOf(name))) return;
    customElements.define(
      Leafsum.tagOf(name),
      class extends Figure {
        figure = figure;
      },
    );
  };

  Leafsum.create = (name, data) => {
    const element = document.createElement(Leafsum.tagOf(name));
    element.className = `instrument ${element.figure.kind ?? "toy"}`;
    element.load(data);
    return element;
  };

  Leafsum.speak = (language, labels) => {
    Object.assign(Leafsum, { language, labels });
    dispatchEvent(new Event("leafsum-language"));
  };
}
