// Small repairs to the theme.
{
  // The other language has the same anchors and the same figures, so the reader's place carries over.
  for (const link of document.querySelectorAll(".language-switch")) {
    for (const event of ["click", "pointerdown", "focus"]) {
      link.addEventListener(event, () => {
        link.search = location.search;
        link.hash = location.hash;
      });
    }
  }

  document.querySelector(".md-search")?.setAttribute("aria-label", Leafsum.t("page.search"));

  // A keyboard must be able to scroll a long line of code.
  for (const block of document.querySelectorAll("pre > code, .jp-CodeCell pre")) block.tabIndex = 0;
  for (const block of document.querySelectorAll(".highlight-ipynb")) block.classList.add("highlight");
}
