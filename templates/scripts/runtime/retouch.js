// The quick way to patch. Most edits change only texts and attributes' values, and those can be
// written straight into the elements, with no parsing.
//   Leafsum.tokens(shell)   the fixed markup at even places, and what may change at odd ones
//   Leafsum.retouch(elements, before, after, written)   false if more than that has changed.
//       `elements()` lists the shell's own in order. `written` is told of each that changes.
{
  const SIGNS = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"' };
  const plain = (text) => (text.includes("&") ? text.replace(/&(amp|lt|gt|quot);/g, (entity) => SIGNS[entity]) : text);

  Leafsum.tokens = (shell) => shell.split(/("[^"]*"|(?<=>)[^<]+)/);

  // For each token that may change: its element, and its attribute, or "" if it is all the text.
  const slotsOf = (tokens, elements) => {
    const slots = [];
    let [count, open] = [0, false];
    for (let at = 0; at < tokens.length; at += 2) {
      for (const [sign] of tokens[at].matchAll(/<[a-z/!]|\/>/g)) {
        open = /[a-z]/.test(sign);
        count += open;
      }
      // Text after an <input> is not within it.
      const alone = open && tokens[at + 2]?.startsWith(`</${elements[count - 1]?.localName}>`);
      const name = tokens[at].match(/([\w-]+)=$/)?.[1] ?? (alone ? "" : null);
      if (name !== null) slots[at + 1] = { element: elements[count - 1], name };
    }
    // The parser may have added an element, such as a <tbody>.
    return count === elements.length ? slots : [];
  };

  Leafsum.retouch = (elements, before, after, written) => {
    if (before.length !== after.length) return false;
    const changed = [];
    for (let at = 0; at < after.length; at++) {
      if (before[at] === after[at]) continue;
      if (at % 2 === 0) return false;
      changed.push(at);
    }
    const slots = before.slots ?? slotsOf(before, elements());
    if (!changed.every((at) => slots[at])) return false;
    after.slots = slots;
    for (const at of changed) {
      const { element, name } = slots[at];
      if (name) element.setAttribute(name, plain(after[at].slice(1, -1)));
      else element.firstChild.data = plain(after[at]);
      written(element);
    }
    return true;
  };
}
