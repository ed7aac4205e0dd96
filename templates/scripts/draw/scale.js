// Scales and ticks. For a y axis, `start` is the larger.
//   const x = Leafsum.Scale.around(values, 40, 460)   or new Leafsum.Scale(low, high, start, end)
//   x.at(value), x.invert(position), x.ticks(count) -> [{at, text}]
//   x.fittingTicks()   as many as stand side by side
{
  Leafsum.tickStep = (span, count) => {
    const power = Number(`1e${Math.floor(Math.log10(span / count))}`);
    return power * [1, 2, 5, 10].find((size) => size * power * count >= span * 0.999999);
  };

  Leafsum.Scale = class {
    constructor(low, high, start, end) {
      Object.assign(this, { low, high, start, end });
    }

    static around(values, start, end, count = 5) {
      let [low, high] = [Math.min(...values), Math.max(...values)];
      if (high - low <= 1e-7 * Math.abs(low)) {
        const room = Math.abs(low) / 2 || 1;
        [low, high] = [low - room, high + room];
      }
      const step = Leafsum.tickStep(high - low, count);
      return new this(Math.floor(low / step) * step, Math.ceil(high / step) * step, start, end);
    }

    at(value) {
      const share = (value - this.low) / (this.high - this.low);
      return Math.floor(10 * (this.start + share * (this.end - this.start)) + 0.5) / 10;
    }

    invert(position) {
      return (
        this.low + ((position - this.start) / (this.end - this.start)) * (this.high - this.low)
      );
    }

    ticks(count = 6) {
      const step = Leafsum.tickStep(this.high - this.low, count);
      const decimals = Math.max(0, -Math.floor(Math.log10(step) + 1e-9));
      const years = this.low >= 1000 && this.high < 3000; // perhaps, and those take no comma
      const ticks = [];
      for (let n = Math.ceil(this.low / step - 1e-9); n <= this.high / step + 1e-9; n++) {
        const text = Leafsum.num(n * step, decimals);
        ticks.push({ at: this.at(n * step), text: years ? text.replace(",", "") : text });
      }
      return ticks;
    }

    fittingTicks(most = 6) {
      for (let count = most; ; count--) {
        const ticks = this.ticks(count);
        const room = Leafsum.widest(ticks.map(({ text }) => text)) + 8;
        if (count <= 1 || ticks.length < 2 || ticks[1].at - ticks[0].at >= room) return ticks;
      }
    }
  };
}
