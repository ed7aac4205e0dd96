// Ranks the site's sections for a query by BM25F. A result is a page, or one entry of the FAQ.
{
  const FIELDS = {
    // `damping` is how far a long field counts against each match in it.
    title: { boost: 4, damping: 0.5 },
    subject: { boost: 1, damping: 0 },
    text: { boost: 1, damping: 0.6 },
    code: { boost: 0.3, damping: 0.6 },
  };
  const SATURATION = 2;
  const ON_SUBJECT = 1; // shared among the terms of the question that a page or an entry answers
  const FAQ = "faq.html";
  const RUNNER_UP = 0.15; // a page that answers in two sections is more likely to be about it
  const TAIL = 0.3; // of the best score; what scores less only shares a common word

  // Most readers ask about XGBoost, whose terms the manual and the glossary only mention.
  const priority = ({ page, anchor }) => {
    if (!page.startsWith("lessons/")) return page === FAQ ? 1 : 0.65;
    return ["exercises", "takeaways"].includes(anchor) ? 0.7 : 1;
  };

  // For each term, how strongly each section holds it.
  const indexOf = (sections, cut) => {
    const index = new Map();
    for (const [field, { boost, damping }] of Object.entries(FIELDS)) {
      const lists = sections.map((section) => cut(section[field]));
      const lengths = lists.map((list) => list.length).filter(Boolean);
      const usual = lengths.reduce((sum, length) => sum + length, 0) / lengths.length;
      sections.forEach((section, at) => {
        const strength = boost / (1 - damping + (damping * lists[at].length) / usual);
        for (const { term } of lists[at]) {
          if (!index.has(term)) index.set(term, new Map());
          const holders = index.get(term);
          holders.set(section, (holders.get(section) ?? 0) + strength);
        }
      });
    }
    return index;
  };

  const sharesOf = (terms) => {
    const weights = new Map(terms.map(({ term, weight }) => [term, weight]));
    const size = [...weights.values()].reduce((sum, weight) => sum + weight ** 2, 0);
    return new Map(terms.map(({ term }) => [term, ON_SUBJECT / Math.sqrt(size)]));
  };

  // The result maps a query to [{address, page, heading, text, words}], the best first.
  Leafsum.searcher = ({ sections: listed, words }) => {
    const cut = Leafsum.termCutter(words);
    const tops = new Map(listed.filter((each) => !each.anchor).map((top) => [top.page, top]));
    const subjectOf = ({ page, title }) =>
      page === FAQ ? title : `${tops.get(page).title}, ${page.replace(/^.*\/|\.html$/g, "")}`;
    const sections = listed
      .filter((section) => section.text || !section.anchor)
      .map((section) => ({ ...section, subject: subjectOf(section) }));
    for (const section of sections) section.about = sharesOf(cut(section.subject));
    const index = indexOf(sections, cut);

    // A word that no page has may be half typed.
    const completed = (asked) => {
      if (index.has(asked.term) || !/^\w{2,}$/.test(asked.term)) return [asked];
      const longer = [...index.keys()].filter(
        (term) => /^\w+$/.test(term) && term.startsWith(asked.term),
      );
      return longer.map((term) => ({ term, weight: asked.weight / Math.sqrt(longer.length) }));
    };

    const scoresOf = (weights) => {
      const scores = new Map();
      for (const [term, weight] of weights) {
        const holders = index.get(term) ?? new Map();
        const rarity = Math.log(1 + (sections.length - holders.size + 0.5) / (holders.size + 0.5));
        for (const [section, strength] of holders) {
          const match = strength / (strength + SATURATION) + (section.about.get(term) ?? 0);
          const gain = priority(section) * weight * rarity * match;
          scores.set(section, (scores.get(section) ?? 0) + gain);
        }
      }
      return scores;
    };

    // A query for a page's own subject leads to its short answer, not to one of its details.
    const entrance = (section, weights) => {
      let balance = 0;
      for (const [term, weight] of weights) balance += section.about.has(term) ? weight : -weight;
      return balance > 0 && section.page !== FAQ ? tops.get(section.page) : section;
    };

    const present = (section, weights) => {
      const matches = cut(`${section.title}, ${section.text}`).filter(
        ({ term, text, weight }) => text && weights.has(term) && weight >= 0.4,
      );
      return {
        address: section.anchor ? `${section.page}#${section.anchor}` : section.page,
        page: tops.get(section.page).title,
        heading: section.anchor ? section.title : "",
        text: section.text,
        words: [...new Set(matches.map((match) => match.text))],
      };
    };

    return (query, limit = 10) => {
      const asked = cut(query).flatMap(completed);
      const weights = new Map(asked.map(({ term, weight }) => [term, weight]));
      const ranked = [...scoresOf(weights)].sort((one, other) => other[1] - one[1]);
      const groups = Map.groupBy(ranked, ([section]) =>
        section.page === FAQ ? section : section.page,
      );
      const results = [...groups.values()]
        .map(([[section, best], second]) => ({
          section,
          score: best + RUNNER_UP * (second?.[1] ?? 0),
        }))
        .sort((one, other) => other.score - one.score);
      return results
        .filter(({ score }) => score >= TAIL * results[0].score)
        .slice(0, limit)
        .map(({ section }) => present(entrance(section, weights), weights));
    };
  };
}
