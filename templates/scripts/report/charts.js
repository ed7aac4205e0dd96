// The report's charts, each with a menu of outputs if the model has several.
{
  // Ties a <select> to a key of the address. Returns a function that reads its index, 0 if absent.
  const menu = (element, name, changed) => {
    const select = element.querySelector(`select[name=${name}]`);
    if (!select) return () => 0;
    const address = Leafsum.address(element);
    select.selectedIndex = Leafsum.indexIn(address, name, 0, select.length - 1);
    select.addEventListener("change", () => {
      address.set({ [name]: select.selectedIndex || null });
      changed();
    });
    return () => select.selectedIndex;
  };

  class Panels extends HTMLElement {
    connectedCallback() {
      const show = () =>
        this.querySelectorAll(".output-panel").forEach((panel, at) => (panel.hidden = at !== output()));
      const output = menu(this, "output", show);
      show();
    }
  }

  class Dependence extends HTMLElement {
    connectedCallback() {
      this.points = Leafsum.data(this.getAttribute("points"));
      this.gallery = this.querySelector(".gallery");
      this.size = this.gallery.children.length;
      this.output = menu(this, "output", () => this.show());
      this.first = menu(this, "feature", () => this.show());
      for (const [name, step] of [["previous", -this.size], ["next", this.size]]) {
        this.querySelector(`[name=${name}]`)?.addEventListener("click", () => {
          const select = this.querySelector("[name=feature]");
          if (this.first() + step >= select.length) return;
          select.selectedIndex = Math.max(0, this.first() + step);
          select.dispatchEvent(new Event("change"));
        });
      }
      this.show();
    }

    shown() {
      const { axes, numbers, values, x, contributions } = this.points;
      const line = (array, at) => array.subarray(at * numbers.length, (at + 1) * numbers.length);
      return axes.slice(this.first(), this.first() + this.size).map((axis, offset) => {
        const at = this.first() + offset;
        const heights = line(contributions, this.output() * axes.length + at);
        return { ...axis, values: line(values, at), x: line(x, at), heights };
      });
    }

    show() {
      Leafsum.repeat(this.gallery, this.shown(), (svg, panel) => this.paint(svg, panel));
      const ends = { previous: !this.first(), next: this.first() + this.size >= this.points.axes.length };
      for (const button of this.querySelectorAll("button")) button.ariaDisabled = ends[button.name];
    }

    paint(svg, { name, title, left, bottom, slanted, ticks, rug, strongest, x, heights }) {
      const y = Leafsum.Scale.around([0, ...heights], bottom - 8, this.points.top);
      const dots = { negative: "", positive: "" };
      heights.forEach((height, row) => {
        dots[height < 0 ? "negative" : "positive"] += `M${x[row]} ${Math.round(y.at(height))}h0`;
      });
      Leafsum.set(svg, { "aria-label": Leafsum.t("report.dependence_of", { name }) });
      Leafsum.fill(svg, {
        ".heading": title,
        ".zero": { d: `M${left} ${y.at(0)}H${svg.viewBox.baseVal.width}` },
        ".across": { class: slanted ? "across slanted" : "across" },
        ".rug": { d: rug },
        ".strongest": { d: strongest },
        ".negative": { d: dots.negative },
        ".positive": { d: dots.positive },
      });
      Leafsum.repeat(svg.querySelector(".up"), y.ticks(5), (group, { at, text }) => {
        Leafsum.fill(Leafsum.set(group, { transform: `translate(${left} ${at})` }), { text });
      });
      Leafsum.repeat(svg.querySelector(".across"), ticks, (group, { at, text, key }) => {
        Leafsum.set(group, { transform: `translate(${at} ${bottom})` });
        Leafsum.fill(group, { text: { text: text ?? Leafsum.t(key), y: slanted ? 4 : 16 } });
      });
    }

    data() {
      const short = (value) => (Number.isNaN(value) ? null : Number(Leafsum.typed(value)));
      const header = ["feature", "row", "value", "contribution"].map((key) => Leafsum.t(`report.${key}`));
      const lines = this.shown().flatMap(({ name, categories, values, heights }) =>
        Array.from(this.points.numbers, (row, at) => [name, row, categories?.[values[at]] ?? short(values[at]), short(heights[at])]),
      );
      return [header, ...lines];
    }
  }

  customElements.define("leafsum-panels", Panels);
  customElements.define("leafsum-dependence", Dependence);
}
