// Shows one coalition in the tree, and one feature's pairs. A coalition is spelt as "02".
{
  class Coalitions extends Leafsum.Toy {
    start() {
      this.switches = [...this.querySelectorAll('[type="checkbox"]')];
      this.radios = [...this.querySelectorAll('[type="radio"]')];
      // Two figures of one row must not share a group of radio buttons.
      for (const radio of this.radios) radio.name = `${this.closest("figure")?.id}-feature`;
      this.addEventListener("change", () => {
        const known = this.switches.filter((box) => box.checked).map((box) => box.value);
        this.choose(known.join(""), this.radios.findIndex((radio) => radio.checked));
      });
      // A shortcut to the switches: a pair's line shows one of its coalitions, then the other.
      this.addEventListener("click", ({ target }) => {
        const ends = target.closest(".pair")?.querySelectorAll(".end");
        if (ends) this.choose(ends[Number(ends[0].dataset.known === this.known)].dataset.known, this.feature);
      });
      const asked = this.address.get("known");
      this.show(
        Object.hasOwn(this.given.states, asked) ? asked : this.given.known,
        this.address.integer("feature", this.given.feature, 0, this.radios.length - 1),
      );
    }

    choose(known, feature) {
      this.address.set({
        known: known === this.given.known ? null : known,
        feature: feature === this.given.feature ? null : feature,
      });
      this.show(known, feature);
    }

    show(known, feature) {
      Object.assign(this, { known, feature });
      for (const box of this.switches) box.checked = known.includes(box.value);
      this.radios[feature].checked = true;
      const state = this.given.states[known];
      this.querySelectorAll(".node").forEach((node, index) => {
        const look = state.nodes[index];
        Leafsum.set(node, { class: look.class });
        if ("flow" in look) Leafsum.fill(node, { ".flow": { "stroke-width": look.flow }, ".note": look.note });
        if ("bar" in look) Leafsum.fill(node, { ".bar": { width: look.bar }, ".share": look.share, ".term": look.term });
      });
      this.querySelectorAll(".pairs").forEach((pairs, index) => {
        Leafsum.set(pairs, { display: index !== feature && "none" });
      });
      for (const end of this.querySelectorAll(".end")) end.classList.toggle("shown", end.dataset.known === known);
      Leafsum.fill(this, {
        ".known": state.known,
        ".margin": state.margin,
        ".spoken": Leafsum.t("coalitions.status", state),
      });
    }
  }

  customElements.define("leafsum-coalitions", Coalitions);
}
