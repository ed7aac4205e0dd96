// Small repairs to the theme.
{
  // The anchor of what the reader is looking at, or nothing at the top of the page.
  const placeInView = () => {
    const top = (element) => element.getBoundingClientRect().top;
    const isAtEnd =
      scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 2;
    const startsInView = (element, depth) =>
      top(element) > -1 && top(element) < innerHeight * depth;

    // The last sections cannot rise to the top of the window, so there the address knows better.
    const target = document.querySelector(".md-content :target");
    if (target && startsInView(target, isAtEnd ? 1 : 0.25)) return target.id;

    const all = document.querySelectorAll(".md-content :is(h1, h2, h3)[id]");
    const headings = [...all].filter((heading) => heading.offsetHeight);
    const heading =
      headings.find((each) => startsInView(each, 0.5)) ??
      headings.findLast((each) => top(each) < 0);
    return heading && heading.localName !== "h1" ? heading.id : "";
  };

  // The other language has the same anchors and figures, so the reader's place carries over.
  for (const link of document.querySelectorAll(".language-switch")) {
    for (const event of ["click", "pointerdown", "focus"]) {
      link.addEventListener(event, () => {
        const state = new URLSearchParams(location.search);
        for (const key of ["q", "h"]) state.delete(key); // a search's words are in this language
        link.search = state;
        link.hash = placeInView();
      });
    }
  }

  // A keyboard must be able to scroll a long line of code.
  for (const block of document.querySelectorAll("pre > code, .jp-CodeCell pre")) block.tabIndex = 0;
  for (const block of document.querySelectorAll(".highlight-ipynb"))
    block.classList.add("highlight");
}
