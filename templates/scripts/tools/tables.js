// Fits each table to a narrow screen. A table of words becomes a list. A table of numbers keeps
// its columns, which readers compare, and says when it must be scrolled.
{
  const NARROWEST = 7; // ems, for a cell of three lines or more

  const isSqueezed = (cell) => {
    const style = getComputedStyle(cell);
    const words = new Range();
    words.selectNodeContents(cell);
    const lines = words.getBoundingClientRect().height / parseFloat(style.lineHeight);
    const room = cell.clientWidth - 2 * parseFloat(style.paddingLeft);
    return lines > 2.5 && room < NARROWEST * parseFloat(style.fontSize);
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
        // Room for one cell may be taken from another.
        for (let cell; (cell = cells.find((each) => !each.matches(".roomy") && isSqueezed(each))); ) {
          cell.classList.add("roomy");
        }
      } else if (overflows() || cells.some(isSqueezed)) {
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
