// Fits each table to a narrow screen. A table of words becomes a list. A table of numbers keeps
// its columns, which readers compare, and says when it must be scrolled.
{
  // The fewest ems for a cell of three lines or more.
  const NARROWEST = { label: 7, sentence: 10 };

  const isSqueezed = (cell, ems) => {
    const style = getComputedStyle(cell);
    const words = new Range();
    words.selectNodeContents(cell);
    const lines = words.getBoundingClientRect().height / parseFloat(style.lineHeight);
    const room = cell.clientWidth - 2 * parseFloat(style.paddingLeft);
    return lines > 2.5 && room < ems * parseFloat(style.fontSize);
  };

  const fit = (frame, cue) => {
    const table = frame.querySelector("table");
    const overflows = () => frame.scrollWidth > frame.clientWidth + 1;
    if (!table.matches(".numbers")) {
      const cells = [...table.querySelectorAll("td")];
      const names = [...table.rows[0].cells];
      frame.classList.remove("stacked");
      for (const cell of cells) cell.classList.remove("roomy");
      if (2 * names.filter((name) => name.style.textAlign === "right").length >= names.length) {
        for (const cell of cells) cell.classList.toggle("roomy", isSqueezed(cell, NARROWEST.label));
      } else if (overflows() || cells.some((cell) => isSqueezed(cell, NARROWEST.sentence))) {
        frame.classList.add("stacked");
        if (names.length > 2) for (const cell of cells) cell.dataset.label = names[cell.cellIndex].textContent;
      }
    }
    cue.hidden = !overflows();
  };

  const frames = [...document.querySelectorAll(".scroll:has(table)")].map((frame) => {
    const cue = Leafsum.element("p", { class: "controls scroll-cue", "aria-hidden": "true" }, Leafsum.t("page.scroll"));
    frame.before(cue);
    return [frame, cue];
  });

  let width;
  const fitAll = () => {
    // A phone also reports a resize when its address bar slides away.
    if (width === innerWidth) return;
    width = innerWidth;
    for (const [frame, cue] of frames) fit(frame, cue);
  };
  fitAll();
  addEventListener("resize", fitAll);
}
