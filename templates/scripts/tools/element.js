// Leafsum.element("a", {href}, ...children). A child is an element or plain text.
{
  Leafsum.element = (name, attributes, ...children) => {
    const element = Leafsum.set(document.createElement(name), attributes);
    element.append(...children);
    return element;
  };
}
