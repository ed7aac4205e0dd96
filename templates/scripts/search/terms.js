// Cuts text into the terms that the search compares. Pages and queries both pass through here.
{
  const ATOM = /\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\p{N}_])+|[，。；：？！、,;:?!]/gu;
  const HAN = /\p{Script=Han}/u;
  const LETTER = /[\p{L}\p{N}]/u;

  // How much a match tells. Chinese has no spaces, so a pair of characters stands in for a word.
  const WEIGHT = { word: 1, spelling: 0.4, part: 0.3, character: 0.25, pair: 0.5 };

  const stem = (word) => {
    if (word.includes("_")) return word;
    const singular = word.replace(/(?<=..)ies$/, "y").replace(/(?<=..[^su])s$/, "");
    const root = singular.replace(/(?<=...)(ing|ed|e)$/, "");
    if (root === singular) return root;
    // A short root keeps its e, or "shapes" would be SHAP and "note" would be "not".
    if (/^[^aeiou]+[aeiou][^aeiouwxy]$/.test(root)) return `${root}e`;
    return root.replace(/([gnpt])\1$/, "$1");
  };

  const atomsOf = (text) => {
    const plain = text
      .normalize("NFKC")
      .toLowerCase()
      .replace(/(?:ca|wo)?n['’]t\b|\bcannot\b/g, " not")
      .replace(/['’](?:s|ve|m|re)\b/g, "");
    return (plain.match(ATOM) ?? []).map((text) => ({ text, key: stem(text) }));
  };
  const keyOf = (atoms) => atoms.map((atom) => atom.key).join(" ");

  // `words` is docs/search.toml. The result maps text to a list of {term, weight, text}.
  Leafsum.termCutter = (words) => {
    const meanings = new Map(); // null for an ignored word
    const beginnings = new Set();
    const learn = (phrase, meaning) => {
      const atoms = atomsOf(phrase);
      meanings.set(keyOf(atoms), meaning);
      atoms.forEach((_, last) => beginnings.add(keyOf(atoms.slice(0, last + 1))));
    };
    for (const word of words.ignored.trim().split(/\s+/)) learn(word, null);
    for (const line of words.synonyms) {
      const phrases = line.split(",");
      for (const phrase of phrases) learn(phrase, `=${phrases[0]}`);
    }

    const longestMatch = (atoms, start) => {
      let length = 1;
      for (let end = start + 1; end <= atoms.length; end += 1) {
        const key = keyOf(atoms.slice(start, end));
        if (!beginnings.has(key)) break;
        if (meanings.has(key)) length = end - start;
      }
      return atoms.slice(start, start + length);
    };

    return (source) => {
      const atoms = atomsOf(source);
      const terms = [];
      let previous = null;
      for (let start = 0; start < atoms.length;) {
        const match = longestMatch(atoms, start);
        start += match.length;
        const key = keyOf(match);
        const meaning = meanings.get(key);
        if (meaning === null || !LETTER.test(key)) {
          if (meaning !== null || previous?.isCharacter) previous = null;
          continue;
        }
        const isHan = HAN.test(key);
        const isCharacter = isHan && !meaning;
        const text = match.map((atom) => atom.text).join(isHan ? "" : " ");
        const term = meaning ?? key;
        terms.push({ term, text, weight: isCharacter ? WEIGHT.character : WEIGHT.word });
        if (meaning) terms.push({ term: key, text, weight: WEIGHT.spelling });
        if (key.includes("_")) {
          for (const part of key.split("_").filter(Boolean).map(stem)) {
            terms.push({ term: meanings.get(part) ?? part, weight: WEIGHT.part });
          }
        }
        if (previous) {
          // "Same score" and "scores are the same" make one pair.
          const isWord = isCharacter && previous.isCharacter;
          const pair = isWord ? previous.term + term : [previous.term, term].sort().join("+");
          terms.push({ term: pair, text: isWord ? pair : undefined, weight: WEIGHT.pair });
        }
        previous = { term, isCharacter };
      }
      return terms;
    };
  };
}
