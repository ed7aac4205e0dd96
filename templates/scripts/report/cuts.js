// One output's `Cutoffs` (analysis/decisions/facts.py), and the cut-offs at which they are exact.
//   const cuts = new Leafsum.Cuts(data, rows)   `rows` is {scores, target}, if the page holds them all
//   cuts.at(cutoff)        {negative, positive, above, tied, over} there, or null if they are not known
//   cuts.place(cutoff)     its cut's index, or -1
//   cuts.nearest(cutoff)   itself, or else the nearest at which the counts are known; null if none is
//   cuts.value(k)          a short cut-off that gives cut k
//   cuts.counts(k)         {negative, positive, above}: rows at or above it. Cut 0 has them all
{
  Leafsum.Cuts = class {
    constructor(data, rows) {
      Object.assign(this, data, { rows });
      this.size = data.over.length;
      this.total = this.counts(0);
      this.known = this.total.negative + this.total.positive;
      this.ranks = this.total.negative > 0 && this.total.positive > 0;
      this.curve = Array.from(data.over, (_, k) => this.rates(this.counts(k)));
      this.offered = [...data.over.keys()].filter((k) => data.under[k] < data.over[k]);
    }

    counts(k) {
      const [negative, positive, unknown] = [0, 1, 2].map((line) => this.above[line * this.size + k]);
      return { negative, positive, above: negative + positive + unknown };
    }

    // The point on the ROC curve.
    rates({ negative, positive }) {
      return [negative / this.total.negative, positive / this.total.positive];
    }

    at(cutoff) {
      const k = this.place(cutoff);
      if (k >= 0) return { ...this.counts(k), tied: this.tied?.[k], over: this.over[k] };
      if (!this.rows) return null;
      const { scores } = this.rows;
      const target = this.known ? this.rows.target(0) : [];
      const [value, found] = [Math.fround(cutoff), { negative: 0, positive: 0, above: 0, tied: 0, over: Infinity }];
      scores.forEach((score, row) => {
        if (score < value) return;
        found.above++;
        found.negative += target[row] === 0;
        found.positive += target[row] === 1;
        if (score < found.over) [found.over, found.tied] = [score, 0];
        found.tied += score === found.over;
      });
      return found;
    }

    // In float32, as the predictions are.
    place(cutoff) {
      const value = Math.fround(cutoff);
      return this.over.findIndex((over, k) => this.under[k] < value && value <= over);
    }

    value(k) {
      const [under, over] = [this.under[k], this.over[k]];
      const near = over === Infinity ? under : over;
      for (let digits = 0; digits < 9 && near; digits++) {
        const power = Math.floor(Math.log10(Math.abs(near))) - digits;
        const [whole, rounded] = [Math.round(near / 10 ** power), (units) => Number(`${units}e${power}`)];
        const found = [whole, whole - 1, whole + 1].map(rounded).find((value) => under < Math.fround(value) && Math.fround(value) <= over);
        if (found !== undefined) return found;
      }
      return over === Infinity ? 1 : Leafsum.single(over);
    }

    // The offered cut for which `distance(k)` is least.
    closest(distance) {
      return this.offered.reduce((best, k) => (distance(k) < distance(best) ? k : best), this.offered[0]);
    }

    nearest(cutoff) {
      if (!this.offered.length) return null;
      if (this.rows || this.place(cutoff) >= 0) return cutoff;
      return this.value(this.closest((k) => Math.max(this.under[k] - cutoff, cutoff - this.over[k])));
    }
  };
}
