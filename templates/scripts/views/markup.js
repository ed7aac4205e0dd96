// Updates existing HTML or SVG. Data only ever becomes text or an attribute's value.
//   Leafsum.set(element, {x: 4, text: "a", hidden: true})   false or null removes an attribute
//   Leafsum.fill(root, {".bar": {width: 9}, ".name": "a"})  by selector; a string is the text
//   Leafsum.repeat(parent, items, (child, item, index) => …)
//       gives `parent` one child for each item, by copying the first that it ever had
//   Leafsum.pointIn(svg, event)                             a pointer's {x, y} in viewBox units
{
  const patterns = new WeakMap();

  // A new text node would make the browser match its :has() rules again.
  const write = (element, text) => {
    const node = element.firstChild;
    if (!(text && node instanceof Text && !node.nextSibling)) element.textContent = text;
    else if (node.data !== text) node.data = text;
  };

  Leafsum.set = (element, attributes) => {
    for (const [name, value] of Object.entries(attributes)) {
      const text = value === true ? "" : String(value);
      // Writing what is already there would still cost a layout.
      if (name === "text") write(element, text);
      else if (value === false || value === null) element.removeAttribute(name);
      else if (element.getAttribute(name) !== text) element.setAttribute(name, text);
    }
    return element;
  };

  Leafsum.fill = (root, parts) => {
    for (const [selector, part] of Object.entries(parts)) {
      Leafsum.set(root.querySelector(selector), typeof part === "object" ? part : { text: part });
    }
  };

  Leafsum.repeat = (parent, items, paint) => {
    if (!patterns.has(parent)) patterns.set(parent, parent.firstElementChild.cloneNode(true));
    for (let n = parent.children.length; n > items.length; n--) parent.lastElementChild.remove();
    const children = [...parent.children];
    items.forEach((item, index) => {
      const child = children[index] ?? parent.appendChild(patterns.get(parent).cloneNode(true));
      paint(child, item, index);
    });
  };

  Leafsum.pointIn = (svg, event) =>
    new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
}
