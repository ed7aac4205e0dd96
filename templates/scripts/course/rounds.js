// Adds the trees one at a time.
{
  const PLAY_MS = 5000;

  class Rounds extends Leafsum.Toy {
    start() {
      this.total = this.given.x.length - 1;
      const slider = this.control("trees");
      const choose = (trees) => {
        this.pause();
        this.move(trees);
      };
      slider.addEventListener("input", () => choose(slider.valueAsNumber));
      this.control("fewer").addEventListener("click", () => choose(this.trees - 1));
      this.control("more").addEventListener("click", () => choose(this.trees + 1));
      this.control("play").addEventListener("click", () => (this.timer ? this.pause() : this.play()));
      this.show(this.address.integer("trees", this.total, 0, this.total));
    }

    play() {
      this.timer = setInterval(() => {
        this.move(this.trees + 1);
        if (this.trees === this.total) this.pause();
      }, Math.min(500, PLAY_MS / this.total));
      this.mark(true);
      if (this.trees === this.total) this.move(0);
    }

    pause() {
      clearInterval(this.timer);
      this.timer = null;
      this.mark(false);
    }

    mark(playing) {
      Leafsum.fill(this, {
        '[name="play"]': Leafsum.t(playing ? "rounds.pause" : "rounds.play"),
        // A screen reader would otherwise read out every step.
        ".summary": { "aria-live": playing && "off" },
      });
    }

    move(trees) {
      this.show(Math.max(0, Math.min(this.total, trees)));
      this.address.set({ trees: this.trees === this.total ? null : this.trees });
    }

    show(trees) {
      const { x, curves } = this.given;
      this.trees = this.control("trees").value = trees;
      this.querySelectorAll(".curve").forEach((group, index) => {
        const { y, tag, prediction } = curves[index];
        Leafsum.fill(group, {
          ".trace": { points: y.slice(0, trees + 1).map((at, step) => `${x[step]},${at}`).join(" ") },
          ".leader": { d: `M${x[trees]} ${y[trees]}H${x.at(-1)}L344 ${tag[trees]}` },
          ".head": { transform: `translate(${x[trees]} ${y[trees]})` },
          ".tag": { transform: `translate(348 ${tag[trees]})` },
          ".score": Leafsum.num(prediction[trees], 3),
        });
      });
      const margins = curves.map(({ margin }) => Leafsum.signed(margin[trees], 3));
      Leafsum.fill(this, {
        ".cursor": { transform: `translate(${x[trees]})` },
        ".summary": Leafsum.t("rounds.status", {
          trees,
          total: this.total,
          margins: margins.join(Leafsum.t("rounds.comma")),
        }),
      });
    }
  }

  customElements.define("leafsum-rounds", Rounds);
}
