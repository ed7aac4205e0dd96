"""axe's serious and critical rules, over many pages, without examining twice what they share."""

from axe_playwright_python.base import AXE_SCRIPT

# Contrast is most of axe's time, and a whole site has few ways to colour text. So one element
# stands for all with the same ink, size and backgrounds, and a look that passed is not tried again.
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
    const look = [element.localName, color, fontSize, fontWeight, backdrop(element)].join();
    if (passed.includes(look) || samples.get(look)?.letters >= letters) continue;
    samples.set(look, { look, element, letters });
  }

  const rules = axe._audit.rules
    .filter((rule) => rule.enabled && !rule.tags.includes("experimental"))
    .filter((rule) => ["serious", "critical"].includes(rule.impact) && rule.id !== "color-contrast")
    .map((rule) => rule.id);
  const exclude = skipFrame ? [".md-header", ".md-sidebar--primary"] : [];
  const options = { runOnly: rules, resultTypes: ["violations"], selectors: false };
  const { violations } = await axe.run({ exclude }, options);
  if (samples.size) {
    const include = [...samples.values()].map((sample) => sample.element);
    const only = { runOnly: ["color-contrast"], elementRef: true, selectors: false };
    const contrast = await axe.run({ include }, only);
    const good = new Set(contrast.passes[0]?.nodes.map((node) => node.element));
    for (const { look, element } of samples.values()) if (good.has(element)) passed.push(look);
    violations.push(...contrast.violations);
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
