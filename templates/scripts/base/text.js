// Labels and numbers, written as render/locale.py and render/numbers.py write them.
{
  const minus = (text) => text.replace("-", "−");
  const formats = new Map();

  Leafsum.t = (key, values = {}) =>
    Leafsum.labels[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);

  Leafsum.num = (value, decimals = 0) => {
    if (!formats.has(decimals)) {
      const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
      const style = { ...digits, signDisplay: "negative", roundingMode: "halfEven" };
      formats.set(decimals, new Intl.NumberFormat("en", style));
    }
    return minus(formats.get(decimals).format(value));
  };

  Leafsum.signed = (value, decimals = 0) => {
    const text = Leafsum.num(value, decimals);
    return value > 0 && /[1-9]/.test(text) ? `+${text}` : text;
  };

  Leafsum.exact = (value) => {
    const single = Math.fround(value);
    let digits = 1;
    while (digits < 9 && Math.fround(single.toPrecision(digits)) !== single) digits += 1;
    return String(Number(single.toPrecision(digits))).replaceAll("-", "−");
  };
}
