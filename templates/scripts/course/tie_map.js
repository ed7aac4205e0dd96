// Moves a flower across the cells. Each axis is linear between one threshold and the next.
{
  const KEYS = ["x", "y"];
  const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowDown: [1, -1], ArrowUp: [1, 1] };

  // The trees compare in float32, and a value on a threshold belongs above it.
  const bandOf = ({ bounds }, value) =>
    bounds.slice(1, -1).filter((cut) => Math.fround(value) >= Math.fround(cut)).length;

  // What lies beyond the map stays on its rim.
  const convert = (value, from, to) => {
    const way = Math.sign(from[1] - from[0]);
    const band = from.slice(1, -1).filter((edge) => way * (value - edge) >= 0).length;
    const share = (value - from[band]) / (from[band + 1] - from[band]);
    return to[band] + Math.max(0, Math.min(1, share)) * (to[band + 1] - to[band]);
  };

  class TieMap extends Leafsum.Toy {
    start() {
      this.values = this.given.axes.map(({ start }, axis) => this.address.number(KEYS[axis], start));
      this.control("scale").checked = this.address.get("scale") === "1";
      this.flower = Leafsum.set(this.querySelector(".flower"), {
        tabindex: 0,
        role: "application",
        "aria-label": Leafsum.t("tie_map.flower"),
      });
      this.flower.addEventListener("keydown", (event) => this.step(event));
      this.addEventListener("input", ({ target }) => {
        const axis = KEYS.indexOf(target.name);
        if (axis >= 0 && target.validity.valid) this.values[axis] = target.valueAsNumber;
        this.save();
      });
      this.addEventListener("focusout", () => this.write());
      this.followPointer(this.querySelector("svg"));
      this.write();
      this.show();
    }

    // A finger on the flower drags it. Elsewhere it scrolls the page, and a tap places the flower.
    followPointer(svg) {
      const onMap = (event) => event.target.closest(".layout, .flower");
      this.flower.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
      svg.addEventListener("pointerdown", (event) => {
        const drags = event.pointerType === "touch" ? this.flower.contains(event.target) : onMap(event);
        if (!drags || event.button) return;
        event.preventDefault();
        svg.setPointerCapture(event.pointerId);
        this.flower.focus({ preventScroll: true, focusVisible: false });
        if (!this.flower.contains(event.target)) this.place(svg, event);
      });
      svg.addEventListener("pointermove", (event) => {
        if (svg.hasPointerCapture(event.pointerId)) this.place(svg, event);
      });
      svg.addEventListener("click", (event) => event.target.closest(".layout") && this.place(svg, event));
    }

    get layout() {
      return Number(this.control("scale").checked);
    }

    place(svg, event) {
      const point = Leafsum.pointIn(svg, event);
      this.values = this.given.axes.map(({ bounds, edges }, axis) => {
        const value = convert(point[KEYS[axis]], edges[this.layout], bounds);
        const step = Leafsum.tickStep(bounds.at(-1) - bounds[0], 500);
        const decimals = Math.max(0, -Math.floor(Math.log10(step)));
        return Number(value.toFixed(decimals));
      });
      this.write();
      this.save();
    }

    step(event) {
      if (!(event.key in ARROWS) || event.altKey || event.metaKey) return;
      event.preventDefault();
      const [axis, way] = ARROWS[event.key];
      const ahead = this.given.axes[axis].stops.filter((stop) => way * (stop - this.values[axis]) > 0);
      this.values[axis] = ahead.at(way > 0 ? 0 : -1) ?? this.values[axis];
      this.write();
      this.save();
    }

    write() {
      KEYS.forEach((key, axis) => (this.control(key).value = this.values[axis]));
    }

    save() {
      const [x, y] = this.values.map((value, axis) => (value === this.given.axes[axis].start ? null : value));
      this.address.set({ x, y, scale: this.layout || null });
      this.show();
    }

    show() {
      const { axes, prediction, rows } = this.given;
      const [i, j] = axes.map((axis, index) => bandOf(axis, this.values[index]));
      const at = axes.map(({ bounds, edges }, axis) => convert(this.values[axis], bounds, edges[this.layout]));
      this.querySelectorAll(".layout").forEach((layout, index) => {
        const cell = layout.querySelectorAll(".cell")[i * rows[0].length + j];
        const box = ["x", "y", "width", "height"].map((name) => [name, cell.getAttribute(name)]);
        Leafsum.set(layout, { display: index !== this.layout && "none" });
        Leafsum.fill(layout, { ".chosen-cell": Object.fromEntries(box) });
      });
      const total = rows.flat().reduce((sum, count) => sum + count);
      Leafsum.fill(this, {
        ".flower": { transform: `translate(${at.map((place) => place.toFixed(1)).join(" ")})` },
        ".rule-x": axes[0].rules[i],
        ".rule-y": axes[1].rules[j],
        ".score": Leafsum.num(prediction[i][j], 8),
        ".sharing": Leafsum.t("tie_map.sharing", { count: rows[i][j], total }),
      });
    }
  }

  customElements.define("leafsum-tie-map", TieMap);
}
