// What the course's own live figures share. Python prepares their numbers, as `this.given`.
{
  Leafsum.Toy = class extends HTMLElement {
    connectedCallback() {
      if (this.given) return;
      this.given = Leafsum.data(this.dataset.payload);
      this.address = Leafsum.address(this);
      this.start();
    }

    control(name) {
      return this.querySelector(`[name="${name}"]`);
    }

    // Unless a figure says otherwise, its table covers every state that it can show.
    data() {
      return JSON.parse(this.closest("figure").querySelector(".figure-data").textContent);
    }
  };
}
