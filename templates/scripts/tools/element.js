// Plain elements, for what is not a figure. Data only ever becomes text or an attribute's value.
//   Leafsum.element("a", {href}, ...children)   a child is an element or plain text
//   Leafsum.set(element, {x: 4, text: "a", hidden: true})   false or null removes an attribute
{
  Leafsum.set = (element, attributes) => {
    for (const [name, value] of Object.entries(attributes)) {
      const text = value === true ? "" : String(value);
      if (name === "text") element.textContent = text;
      else if (value === false || value === null) element.removeAttribute(name);
      else element.setAttribute(name, text);
    }
    return element;
  };

  Leafsum.element = (name, attributes, ...children) => {
    const element = Leafsum.set(document.createElement(name), attributes);
    element.append(...children);
    return element;
  };
}
