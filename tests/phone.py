"""What makes a page hard to read on a phone."""

FAULTS = """() => {
  const faults = [];
  const all = (selector) => [...document.querySelectorAll(`article ${selector}`)];
  const name = (element) => element.closest("figure")?.id;

  for (const frame of all(".scroll")) {
    const cued = frame.parentNode.querySelector(".scroll-cue")?.checkVisibility();
    if (frame.scrollWidth > frame.clientWidth + 1 && !cued) faults.push(`${name(frame)} is cut`);
  }
  for (const cell of all("table:not(.numbers) td")) {
    const words = new Range();
    words.selectNodeContents(cell);
    const { fontSize, lineHeight } = getComputedStyle(cell);
    const tall = words.getBoundingClientRect().height > 2.5 * parseFloat(lineHeight);
    const narrow = cell.clientWidth < 7 * parseFloat(fontSize);
    if (tall && narrow) faults.push(`${name(cell)} is squeezed`);
  }
  for (const label of all("svg.chart text")) {
    if (!label.getClientRects().length) continue;
    const { a, b } = label.getScreenCTM();
    const size = parseFloat(getComputedStyle(label).fontSize) * Math.hypot(a, b);
    if (size < 10) faults.push(`${name(label)} has a label of ${size.toFixed(1)} px`);
  }
  return [...new Set(faults)];
}"""


def phone_faults(page):
    """Call it at a phone's width. Figures and tables fit themselves a frame after a resize."""
    page.evaluate("new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go)))")
    return page.evaluate(FAULTS)
