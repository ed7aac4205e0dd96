// Markup in which data stays text.
//   html`<b title="${name}">${name}</b>`   escapes each value, unless it is markup itself. A list
//       is joined, and false, null and undefined give nothing. Put attributes in double quotes.
//   part(key, markup)   one element that the page leaves alone for as long as its markup is the
//       same. Long lists need it to stay quick. It is an HTML element or a whole <svg>, and its
//       key is a word that is unique in the figure.
//   chart({width, height, kind, title}, content)   a picture, which downloads, slides and notebooks take
{
  const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
  const SPECIAL = /[&<>"]/g;

  class Markup {
    // In `shell`, a comment stands for each of `parts`.
    constructor(shell, parts) {
      this.shell = shell;
      this.parts = parts;
    }

    // The same shell around newer parts, which saves writing it again.
    holding({ parts }) {
      return new Markup(this.shell, parts);
    }

    toString() {
      let next = 0;
      return this.shell.replace(/<!--part:.*?-->/g, () => this.parts[next++].markup);
    }
  }

  const write = (value, parts) => {
    if (typeof value === "number") return value;
    if (value instanceof Markup) {
      for (const part of value.parts) parts.push(part);
      return value.shell;
    }
    if (Array.isArray(value)) return value.map((each) => write(each, parts)).join("");
    if (value === false || value === null || value === undefined) return "";
    return String(value).replace(SPECIAL, (sign) => ENTITIES[sign]);
  };

  Leafsum.html = (strings, ...values) => {
    const parts = [];
    let shell = strings[0];
    for (let at = 0; at < values.length; at++) shell += write(values[at], parts) + strings[at + 1];
    return new Markup(shell, parts);
  };

  Leafsum.part = (key, markup) => new Markup(`<!--part:${key}-->`, [{ key, markup }]);

  // The stylesheet stops a chart at the width of the others, unless it was drawn wider.
  Leafsum.chart = ({ width, height, kind = "toy-chart", title }, content) => {
    if (title) {
      const lines = Leafsum.lines(title, width / 1.15);
      const down = 18 * lines.length + 6;
      const heading = lines.map((line, at) => Leafsum.html`<text y="${14 + 18 * at}" style="font-weight:600;text-anchor:start">${line}</text>`);
      return Leafsum.chart({ width, height: height + down, kind }, Leafsum.html`${heading}<g transform="translate(0 ${down})">${content}</g>`);
    }
    const wide = width > 540 && Leafsum.html` style="max-width:${width}px"`;
    return Leafsum.html`<svg class="chart ${kind}" viewBox="0 0 ${width} ${height}"${wide}>${content}</svg>`;
  };
}
