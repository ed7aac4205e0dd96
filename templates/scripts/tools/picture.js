// A figure as it is shown, in light colours, as a picture that needs nothing from the page.
//   const { svg, png } = await Leafsum.picture(figure, { caption: false })
// `svg` is a document's text, and `png` a data URL 1920 pixels wide. Tall charts stand two
// abreast. The caption and a credit line follow, unless `caption` is false. A live figure also says
// what it shows, and once the reader has moved it, that replaces the caption.
// A figure has a picture if Leafsum.charts(figure) is not empty.
{
  const MARGIN = 16;
  const PIXELS = 1920;
  const TALLEST = 400;
  // Written out as attributes, which office programs read better than style sheets.
  const INHERITED = `fill fill-opacity stroke stroke-opacity stroke-width stroke-dasharray
    stroke-linecap stroke-linejoin paint-order visibility text-anchor dominant-baseline
    color font-family font-size font-style font-weight letter-spacing`.split(/\s+/);
  // Not inherited, so written wherever they differ from these defaults.
  const SINGLE = { opacity: "1", rotate: "none", "vector-effect": "none" };

  const node = (name, attributes) =>
    Leafsum.set(document.createElementNS("http://www.w3.org/2000/svg", name), attributes);

  const resolve = (element, above) => {
    const computed = getComputedStyle(element);
    if (computed.display === "none") return element.remove();
    const own = Object.fromEntries(INHERITED.map((name) => [name, computed.getPropertyValue(name)]));
    for (const child of Array.from(element.children)) resolve(child, own);
    const changed = INHERITED.map((name) => [name, own[name] !== above[name] && own[name]]);
    const style = Object.keys(SINGLE)
      .filter((name) => computed[name] !== SINGLE[name])
      .map((name) => `${name}:${computed[name]}`);
    const spaces = computed.whiteSpace.startsWith("pre");
    Leafsum.set(element, { ...Object.fromEntries(changed), class: null, style: style.join(";") || null });
    if (spaces) element.setAttributeNS("http://www.w3.org/XML/1998/namespace", "xml:space", "preserve");
  };

  const lightCopy = (chart) => {
    const copy = chart.cloneNode(true);
    // The dark colours are set on the body, so beside it a chart is light.
    document.documentElement.append(copy);
    copy.style.color = "var(--ls-ink)";
    resolve(copy, {});
    copy.remove();
    return Leafsum.set(copy, { overflow: getComputedStyle(chart).overflow || null });
  };

  const wrap = (text, font, width) => {
    const ruler = Object.assign(document.createElement("canvas").getContext("2d"), { font });
    const lines = [""];
    // A line may break after a space, a slash or a Han character, but not before punctuation.
    for (const word of text.split(/(?<=[ /\u3001-\u9fff，：；？）])(?![ /、。，：；？）”])|(?=（)/)) {
      if (ruler.measureText(lines.at(-1) + word).width > width) lines.push("");
      lines[lines.length - 1] += word;
    }
    return lines;
  };

  Leafsum.charts = (figure) =>
    [...figure.querySelectorAll("svg.chart")].filter((chart) => chart.getClientRects().length);

  Leafsum.picture = async (figure, { caption = true } = {}) => {
    const live = caption && Leafsum.liveIn(figure);
    const own = live?.figure?.picture?.(live.given, live.state);
    const charts = (own ? [...document.createRange().createContextualFragment(own).children] : Leafsum.charts(figure)).map(lightCopy);
    const family = charts[0].getAttribute("font-family");
    const words = (selector) => figure.querySelector(selector)?.textContent.replace(/\s+/g, " ").trim() ?? "";
    const number = words("figcaption .number");
    const said = [!live?.moved && words("figcaption").slice(number.length).trim(), live?.about].filter(Boolean);
    const title = `${number}\u2003${said.shift() ?? ""}`.trim();
    const sheet = node("svg", { lang: document.documentElement.lang, "font-family": family });
    sheet.append(node("title", { text: title }), node("rect", { width: "100%", height: "100%", fill: "#fff" }));

    const stacked = charts.reduce((sum, chart) => sum + chart.viewBox.baseVal.height, 0);
    let [width, height] = [0, MARGIN];
    while (charts.length) {
      let [x, y] = [MARGIN, height];
      for (const chart of charts.splice(0, stacked > TALLEST && !own ? 2 : 1)) {
        const box = chart.viewBox.baseVal;
        sheet.append(Leafsum.set(chart, { x, y, width: box.width, height: box.height }));
        x += box.width + MARGIN;
        height = Math.max(height, y + box.height + MARGIN);
      }
      width = Math.max(width, x);
    }

    if (caption) {
      const palette = getComputedStyle(document.documentElement);
      const credit = document.querySelector("meta[name=credit]")?.content ?? "";
      for (const [text, size, colour] of [...[title, ...said].map((each) => [each, 12, "ink"]), [credit, 9, "muted"]]) {
        const fill = palette.getPropertyValue(`--ls-${colour}`);
        // The slack is for a reader whose font is wider.
        for (const line of wrap(text, `${size}px ${family}`, width - 3 * MARGIN)) {
          sheet.append(node("text", { text: line, x: MARGIN, y: height + size, "font-size": size, fill }));
          height += size * 1.5;
        }
        height += MARGIN / 2;
      }
    }

    Leafsum.set(sheet, { width, height, viewBox: `0 0 ${width} ${height}` });
    const svg = new XMLSerializer().serializeToString(sheet);
    const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
    await image.decode();
    const size = { width: PIXELS, height: Math.round((PIXELS * height) / width) };
    const canvas = Object.assign(document.createElement("canvas"), size);
    canvas.getContext("2d").drawImage(image, 0, 0, size.width, size.height);
    return { svg, png: canvas.toDataURL() };
  };
}
