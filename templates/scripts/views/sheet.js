// A table as a picture: Leafsum.sheet({title, header, lines, words, width}).
// A line is {cells, kind}. Column `words` takes the room that is left, and its cell is a function
// from that room to lines of text. The others are never cut: the picture grows instead.
{
  const { html, widest } = Leafsum;
  const GAP = 14;

  Leafsum.sheet = ({ title, header, lines, words, width: asked }) => {
    const all = [{ cells: header.map((text, at) => (at === words ? () => [text] : text)), kind: "head" }, ...lines];
    const widths = header.map((_, at) => (at === words ? 0 : Math.ceil(1.12 * widest(all.map(({ cells }) => String(cells[at] ?? "")))) + GAP));
    const taken = widths.reduce((sum, each) => sum + each);
    widths[words] = Math.max(190, asked - taken);
    const width = taken + widths[words];

    let y = 0;
    const drawn = all.map(({ cells, kind }) => {
      const said = cells[words](widths[words] - GAP);
      const top = y;
      y += 8 + 16 * said.length;
      let x = 0;
      const texts = cells.map((cell, at) => {
        x += widths[at];
        if (at > words) return cell !== null && html`<text class="end" x="${x - 2}" y="17">${cell}</text>`;
        return (at === words ? said : [cell]).map((line, down) => html`<text x="${x - widths[at] + 2}" y="${17 + 16 * down}">${line}</text>`);
      });
      return html`<g class="line ${kind}" transform="translate(0 ${top})">${top > 0 && html`<path d="M0 0H${width}"/>`}${texts}</g>`;
    });
    return Leafsum.chart({ width, height: y + 2, kind: "sheet", title }, drawn);
  };
}
