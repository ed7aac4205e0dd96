// One leaf's value, −η·G/(H+λ), for the reader's η and λ.
{
  class LeafCalculator extends Leafsum.Toy {
    start() {
      const read = (name) => this.address.number(name, this.given.own[name], 0, Number(this.control(name).max));
      this.chosen = { eta: read("eta"), lambda: read("lambda") };
      this.addEventListener("input", ({ target }) => {
        if (target.validity.valid) this.choose({ [target.name]: target.valueAsNumber }, target);
      });
      this.addEventListener("focusout", () => this.write());
      this.control("reset").addEventListener("click", () => this.choose(this.given.own));
      this.write();
      this.show();
    }

    valueAt({ eta, lambda }) {
      return (-eta * this.given.gradient) / (this.given.hessian + lambda);
    }

    choose(change, source) {
      Object.assign(this.chosen, change);
      for (const [name, value] of Object.entries(change)) {
        this.address.set({ [name]: value === this.given.own[name] ? null : value });
      }
      this.write(source);
      this.show();
    }

    // The field in which the reader is typing keeps their spelling.
    write(source) {
      for (const input of this.querySelectorAll("input")) {
        if (input !== source) input.value = this.chosen[input.name];
      }
    }

    show() {
      const { own, lambdas } = this.given;
      const x = new Leafsum.Scale(...this.given.x);
      let y = new Leafsum.Scale(...this.given.y);
      const peak = this.valueAt({ eta: this.chosen.eta, lambda: 0 });
      if (peak < y.low || peak > y.high) y = Leafsum.Scale.around([0, peak], y.start, y.end);
      const point = (state) => ({ cx: x.at(state.lambda), cy: y.at(this.valueAt(state)) });
      const curve = ({ eta }) => ({
        points: lambdas.map((lambda) => Object.values(point({ eta, lambda }))).join(" "),
      });
      Leafsum.repeat(this.querySelector(".plot-y"), y.ticks(), (tick, { at, text }) => {
        Leafsum.fill(Leafsum.set(tick, { transform: `translate(0 ${at})` }), { text });
      });
      const { cx, cy } = point(this.chosen);
      const [eta, penalty] = [Leafsum.exact(this.chosen.eta), Leafsum.exact(this.chosen.lambda)];
      const value = Leafsum.signed(this.valueAt(this.chosen), 6);
      Leafsum.fill(this, {
        ".eta.filled": { text: eta, "font-size": eta.length > 5 && 80 / eta.length },
        ".lambda.filled": penalty,
        ".result": value,
        ".own-curve": curve(own),
        ".own-point": point(own),
        ".trace": curve(this.chosen),
        ".point": { cx, cy },
        ".leader": { d: `M${x.start} ${cy}H${cx}V${y.start}` },
        ".spoken": Leafsum.t("leaf_calculator.status", { eta, penalty, value }),
      });
    }

    data() {
      const { eta } = this.chosen;
      const rows = this.given.lambdas.map((lambda) => [eta, lambda, this.valueAt({ eta, lambda })]);
      return [["eta", "lambda", Leafsum.t("leaf_calculator.value")], ...rows];
    }
  }

  customElements.define("leafsum-leaf-calculator", LeafCalculator);
}
