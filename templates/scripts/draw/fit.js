// Text fitted to a width. Widths are for 13-unit text, and are estimates, since the reader's font
// is unknown. A number is never passed through here: give it the room that textWidth asks for.
//   textWidth(text), widest(texts)
//   wrap(pieces, joint, width)    lines of whole pieces
//   lines(sentence, width)        lines of a sentence in either language
//   shorten(name, peers, width)   never the same text as another of the list `peers` gets
//   fitted(name, peers, width, most)   at most so many lines, shortened only if it must be
{
  const signWidth = (sign) => {
    if (sign.length > 1) return 17; // emoji
    if (sign >= "\u2e80" || "%@MWmw…".includes(sign)) return 13;
    if (" .,:()fijlrt".includes(sign)) return 4;
    if ("+−×=<≥≤∈∉#".includes(sign)) return 11;
    return sign >= "A" && sign <= "Z" ? 9 : 8;
  };

  const textWidth = (text) => {
    let width = 0;
    for (const sign of text) width += signWidth(sign);
    return width;
  };

  const opening = (text, width) => {
    let kept = "";
    for (const sign of text) {
      if ((width -= signWidth(sign)) < 0) break;
      kept += sign;
    }
    return kept;
  };

  const wrap = (pieces, joint, width) => {
    const lines = [];
    for (const piece of pieces) {
      const fits = lines.length && textWidth((lines.at(-1) + joint + piece).trimEnd()) <= width;
      lines.push(fits ? lines.pop() + joint + piece : piece);
    }
    return lines;
  };

  // A line may break after a space, an underscore, a hyphen between letters or a Han character,
  // but not before punctuation.
  const BREAKS = /(?<=[ _\u3001-\u9fff，：；？）]|[a-zA-Z]-)(?![ _、。，：；？）”])|(?=（)/;
  const lines = (text, width) => wrap(text.split(BREAKS), "", width).map((line) => line.trimEnd());

  // Each spelling is tried as a pattern, and kept only if no other name matches it.
  const shorten = (name, peers, width) => {
    if (textWidth(name) <= width) return name;
    const others = peers.filter((peer) => peer !== name);
    const start = opening(name, width - 13);
    if (!others.some((peer) => peer.startsWith(start))) return `${start}…`;

    const head = opening(name, (width - 13) / 3);
    const rivals = others.filter((peer) => peer.startsWith(head)).map((peer) => peer.slice(head.length));
    const rest = Array.from(name.slice(head.length));
    const room = width - 13 - textWidth(head);
    const tail = [...opening(rest.toReversed().join(""), room)].reverse().join("");
    if (!rivals.some((rival) => rival.endsWith(tail))) return `${head}…${tail}`;
    for (let from = 1; from < rest.length; from += 3) {
      const middle = opening(rest.slice(from).join(""), room - 13);
      if (!rivals.some((rival) => rival.includes(middle))) return `${head}…${middle}…`;
    }
    const place = `…#${peers.indexOf(name)}`;
    return opening(name, width - textWidth(place)) + place;
  };

  const fitted = (name, peers, width, most) => {
    const whole = lines(name, width);
    if (whole.length <= most && whole.every((line) => textWidth(line) <= width)) return whole;
    // A break may waste the width of one sign.
    let rest = shorten(name, peers, most * width - 17 * (most - 1));
    const cut = [];
    while (rest) {
      cut.push(opening(rest, width) || rest);
      rest = rest.slice(cut.at(-1).length);
    }
    return cut;
  };

  const widest = (texts) => texts.reduce((most, text) => Math.max(most, textWidth(text)), 0);

  Object.assign(Leafsum, { textWidth, widest, wrap, lines, shorten, fitted });
}
