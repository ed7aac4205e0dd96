// The search box. The index outweighs a lesson, so it loads when the box is first used.
{
  const TEASER = { en: 170, zh: 90 }[Leafsum.language]; // characters

  const make = (tag, className, ...children) => {
    const element = Object.assign(document.createElement(tag), { className });
    element.append(...children);
    return element;
  };

  // Splitting at this pattern leaves the words at the odd places.
  const patternOf = (words) => {
    const choices = words
      .toSorted((one, other) => other.length - one.length)
      .map((word) => word.replace(/[^\p{L}\p{N}_]/gu, ".").replace(/^\w(.*\w)?$/, "\\b$&\\b"))
      .map((word) => word.replace(/\w(?=\p{Script=Han})/gu, "$& ?"));
    return new RegExp(`(${choices.join("|") || "(?!)"})`, "giu");
  };
  const marked = (text, pattern) =>
    text.split(pattern).map((piece, at) => (at % 2 ? make("mark", "", piece) : piece));

  // A section opens with its answer, so the teaser skips ahead only to a match that it would miss.
  const teaser = (text, pattern) => {
    const before = text.slice(0, Math.max(0, text.search(pattern)));
    const skipped = before.length < TEASER ? null : before.match(/^.*(?:[.?] |[。？])/);
    const rest = text.slice(skipped?.[0].length ?? 0);
    return rest.length > TEASER ? `${rest.slice(0, TEASER).replace(/ \w*$/, "")}…` : rest;
  };

  const item = ({ address, page, heading, text, words }, root) => {
    const pattern = patternOf(words);
    const article = make(
      "article",
      "md-search-result__article md-typeset",
      make("p", "search-page", heading && page),
      make("h2", "", ...marked(heading || page, pattern)),
      make("p", "", ...marked(teaser(text, pattern), pattern)),
    );
    const url = new URL(address, root);
    if (words.length) url.searchParams.set("h", words.join(","));
    const link = Object.assign(make("a", "md-search-result__link", article), { href: url });
    return make("li", "md-search-result__item", link);
  };

  const mount = (dialog) => {
    const box = dialog.querySelector("input");
    const status = dialog.querySelector(".md-search-result__meta");
    const list = dialog.querySelector("ol");
    const toggle = document.getElementById("__search");
    const root = new URL(`${dialog.dataset.root}/`, location);
    const setOpen = (open) => toggle.checked === open || toggle.click(); // the theme listens too

    let loading;
    const load = () =>
      (loading ??= new Promise((onload, onerror) => {
        const src = new URL("search/index.js", root);
        document.head.append(
          Object.assign(document.createElement("script"), { src, onload, onerror }),
        );
      }));

    const show = async () => {
      try {
        await load();
      } catch {
        loading = null;
        status.textContent = Leafsum.t("search.failed");
        return;
      }
      const results = Leafsum.search(box.value);
      list.replaceChildren(...results.map((result) => item(result, root)));
      const outcome = results.length ? "search.found" : "search.none";
      status.textContent = Leafsum.t(box.value.trim() ? outcome : "search.prompt");
    };

    const close = () => {
      setOpen(false);
      document.activeElement.blur();
    };

    box.addEventListener("input", show);
    box.addEventListener("focus", () => {
      setOpen(true);
      if (!list.childElementCount) show();
    });
    box.form.addEventListener("reset", () => {
      list.replaceChildren();
      box.focus();
    });
    box.form.addEventListener("submit", async (event) => {
      event.preventDefault();
      await show();
      list.querySelector("a")?.click();
    });
    list.addEventListener("click", close);
    // A phone raises its keyboard only for a focus that comes straight from a tap.
    document
      .querySelector(".md-header__button[for=__search]")
      .addEventListener("click", (event) => {
        event.preventDefault();
        box.focus();
      });
    dialog.addEventListener("focusout", ({ relatedTarget }) => {
      if (relatedTarget && !dialog.contains(relatedTarget)) setOpen(false);
    });
    dialog.addEventListener("keydown", (event) => {
      if (event.isComposing) return; // these keys also choose among Chinese characters
      if (event.key === "Escape") close();
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (!step) return;
      event.preventDefault();
      const stops = [box, ...list.querySelectorAll("a")];
      stops.at((stops.indexOf(event.target) + step) % stops.length).focus();
    });
    document.addEventListener("keydown", (event) => {
      const isTaken =
        event.ctrlKey || event.metaKey || event.target.matches("input, select, textarea");
      if (isTaken || !["/", "s", "f"].includes(event.key)) return;
      event.preventDefault();
      box.focus();
      box.select();
    });

    const query = new URLSearchParams(location.search).get("q");
    if (query) {
      box.value = query;
      addEventListener("load", () => box.focus()); // until then the theme hides the box
    }
  };

  // A result's address names the words to mark. Highlights leave the figures' markup alone.
  const highlight = (words) => {
    const pattern = patternOf(words);
    const found = new Highlight();
    const texts = document.createTreeWalker(
      document.querySelector(".md-content"),
      NodeFilter.SHOW_TEXT,
    );
    while (texts.nextNode()) {
      const node = texts.currentNode;
      if (node.parentElement.closest("svg")) continue;
      for (const { 0: word, index } of node.data.matchAll(pattern)) {
        const range = new Range();
        range.setStart(node, index);
        range.setEnd(node, index + word.length);
        found.add(range);
      }
    }
    CSS.highlights.set("search", found);
  };

  const dialog = document.querySelector(".md-search");
  if (dialog) mount(dialog);
  const words = new URLSearchParams(location.search).get("h");
  if (dialog && words && CSS.highlights) highlight(words.split(",").filter(Boolean));
}
