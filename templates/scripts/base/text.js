// Labels and numbers. A test holds num, signed, percent and exact to text/numbers.py. The build's
// engine has no Intl.
//   t("file.key", {slot: value})   a label
//   num(1234.5, 2) 1,234.50   signed(0.25, 2) +0.25   percent(0.5) 50%   short(0.019697, 3) 0.0197
//   rough(5.9812e16, 3) 5.98×10¹⁶   as short, but from a million up it is rounded too
//   exact(value)   the shortest text that gives the same float32
//   typed(value)   the same as a box, an address or a file holds it; blank if missing
//   parse(text)    the number that a reader typed, or undefined
{
  const minus = (text) => text.replaceAll("-", "−");

  Leafsum.t = (key, values = {}) => {
    if (!(key in Leafsum.labels)) throw new Error(`There is no label ${key}. Add it under templates/labels/.`);
    return Leafsum.labels[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
  };

  // toFixed rounds an exact half up, where Python rounds it to the even digit.
  const fixed = (size, decimals) => {
    if (size >= 1e21) return BigInt(size) + (0).toFixed(decimals).slice(1);
    if ((size * 2 ** (decimals + 1)) % 2 !== 1) return size.toFixed(decimals);
    const down = size.toFixed(decimals + 1).replace(/\.?5$/, "");
    return down.at(-1) % 2 ? size.toFixed(decimals) : down;
  };

  Leafsum.num = (value, decimals = 0) => {
    const digits = Number.isFinite(value) ? fixed(Math.abs(value), decimals) : String(Math.abs(value));
    const grouped = () => digits.replace(/^\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ",")).replace("Infinity", "∞");
    const text = Math.abs(value) < 999 ? digits : grouped();
    return value < 0 && /[1-9∞]/.test(text) ? `−${text}` : text;
  };

  Leafsum.signed = (value, decimals = 0) => {
    const text = Leafsum.num(value, decimals);
    return value > 0 && /[1-9]/.test(text) ? `+${text}` : text;
  };

  Leafsum.percent = (share, decimals = 0) => `${Leafsum.num(100 * share, decimals)}%`;

  const shortest = (size) => {
    for (let digits = 1; digits < 9; digits++) {
      const near = Number(size.toPrecision(digits));
      if (Math.fround(near) !== size) {
        // Above a power of two, float32s lie further apart than below it.
        const above = Math.log2(size) % 1 ? 0 : Number((size * (1 + 2 ** -26)).toPrecision(digits));
        if (Math.fround(above) === size) return above;
        continue;
      }
      // Exactly between two spellings, NumPy takes the even one.
      const longer = size.toExponential(digits);
      return Number(longer) === size && /[02468]5e/.test(longer) ? Number(longer.replace("5e", "e")) : near;
    }
    return Number(size.toPrecision(9));
  };

  Leafsum.typed = (value) => {
    const size = Math.abs(Math.fround(value));
    if (!size) return size === 0 ? "0" : "";
    const near = shortest(size);
    return (value < 0 ? "-" : "") + (near >= 1e15 ? near.toExponential() : near);
  };

  Leafsum.exact = (value) => minus(Leafsum.typed(value));

  // So many significant digits, but every digit before the point.
  Leafsum.short = (value, digits) => {
    const size = Math.abs(value);
    if (size < 1e-5 || size >= 1e12) return Leafsum.exact(Number(value.toPrecision(digits)));
    const text = Leafsum.num(value, Math.max(0, digits - 1 - Math.floor(Math.log10(size))));
    return text.includes(".") ? text.replace(/\.?0*$/, "") : text;
  };

  Leafsum.rough = (value, digits) => {
    if (!Number.isFinite(value) || Math.abs(value) < 1e6) return Leafsum.short(value, digits);
    const [front, power] = value.toExponential(digits - 1).split("e+");
    return `${minus(String(Number(front)))}×10${Array.from(power, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[digit]).join("")}`;
  };

  // A Chinese keyboard types full-width digits and 。 for the point. A comma is refused, since it
  // marks decimals for some readers and thousands for others.
  Leafsum.parse = (text) => {
    const narrow = text.replace(/[！-～]/g, (sign) => String.fromCharCode(sign.charCodeAt(0) - 0xfee0));
    const plain = narrow.trim().replaceAll("−", "-").replace("。", ".");
    const value = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(plain) ? Number(plain) : NaN;
    return Number.isFinite(value) ? value : undefined;
  };
}
