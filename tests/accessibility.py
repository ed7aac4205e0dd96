"""axe's serious and critical rules, over many pages, without examining twice what they share."""

from axe_playwright_python.base import AXE_SCRIPT

# Contrast is most of axe's time, and a whole site has few ways to colour text. So one element
# stands for all with the same ink and backgrounds, and a look that passed is not tried again.
_RUN = """async ({ passed, skipFrame }) => {
  const backdrops = new Map([[null, ""]]);
  const backdrop = (element) => {
    if (!backdrops.has(element)) {
      const { backgroundColor, backgroundImage, opacity } = getComputedStyle(element);
      const own = [backgroundColor, backgroundImage, opacity].join();
      const clear = own === "rgba(0, 0, 0, 0),none,1";
      backdrops.set(element, backdrop(element.parentElement) + (clear ? "" : own));
    }
    return backdrops.get(element);
  };
  const samples = new Map();
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const element = texts.currentNode.parentElement;
    const letters = texts.currentNode.data.match(/[\\p{L}\\p{N}]/gu)?.length;
    if (!letters || !element.checkVisibility({ visibilityProperty: true })) continue;
    const { color, fontSize, fontWeight } = getComputedStyle(element);
    const isLarge = parseFloat(fontSize) >= (fontWeight >= 700 ? 18.67 : 24); // may be paler
    const look = [element instanceof SVGElement, color, isLarge, backdrop(element)].join();
    if (passed.includes(look) || samples.get(look)?.letters >= letters) continue;
    samples.set(look, { look, element, letters });
  }

  for (const { element } of samples.values()) element.dataset.sample = "";
  axe.configure({ rules: [{ id: "color-contrast", selector: "[data-sample]" }] });

  const runOnly = axe._audit.rules
    .filter((rule) => rule.enabled && !rule.tags.includes("experimental"))
    .filter((rule) => ["serious", "critical"].includes(rule.impact))
    .map((rule) => rule.id);
  const exclude = skipFrame ? [".md-header", ".md-sidebar--primary"] : [];
  const options = { runOnly, elementRef: true, selectors: false };
  const { violations, passes } = await axe.run({ exclude }, options);
  const legible = passes.find((rule) => rule.id === "color-contrast")?.nodes ?? [];
  for (const { look, element } of samples.values()) {
    if (legible.some((node) => node.element === element)) passed.push(look);
  }
  return { passed, found: violations.map(({ id, nodes }) => [id, nodes[0].html.slice(0, 200)]) };
}"""


class Audit:
    """Examines the pages that one tab shows. The header and the menu count on the first only."""

    def __init__(self, page):
        self.page = page
        self.passed = []
        self.has_run = False

    def violations(self):
        self.page.evaluate(AXE_SCRIPT)
        result = self.page.evaluate(_RUN, {"passed": self.passed, "skipFrame": self.has_run})
        self.passed, self.has_run = result["passed"], True
        return result["found"]
