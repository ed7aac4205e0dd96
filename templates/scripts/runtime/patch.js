// Brings an element up to date with new markup, and keeps the nodes that it can, so that focus,
// scrolling and a drag all survive.
//   const patch = Leafsum.patcher(root);  patch(markup, typing)   `typing` keeps its text
//   Leafsum.restore(control)   makes a control show what its markup says
{
  const parser = document.createElement("template");

  Leafsum.restore = (control) => {
    if (control.options) control.selectedIndex = Math.max(0, [...control.options].findIndex((option) => option.defaultSelected));
    else if (control.type === "checkbox" || control.type === "radio") control.checked = control.defaultChecked;
    else if (control.value !== control.defaultValue) control.value = control.defaultValue;
  };

  // Nodes that are alike in this stand for each other.
  const kindOf = (node) => {
    if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
    const key = node.getAttribute("data-key") ?? node.getAttribute("data-node") ?? "";
    return `${node.nodeName} ${key} ${node.getAttribute("class")?.split(" ", 1)[0] ?? ""}`;
  };

  const arrange = (parent, wanted) => {
    let cursor = parent.firstChild;
    const drop = () => {
      const next = cursor.nextSibling;
      cursor.remove();
      cursor = next;
    };
    for (const node of wanted) {
      // An element that moves loses its focus and its scrolling, so what precedes it gives way.
      if (node !== cursor && node.parentNode === parent && node.nodeType === Node.ELEMENT_NODE) {
        const holds = node.contains(document.activeElement);
        while (cursor !== node && (holds || !cursor.contains(document.activeElement))) drop();
      }
      if (node === cursor) cursor = cursor.nextSibling;
      else parent.insertBefore(node, cursor);
    }
    while (cursor) drop();
  };

  Leafsum.patcher = (root) => {
    const parts = new Map(); // key -> {node, shell, tokens}
    const whole = { node: root };
    const isPart = new WeakSet();
    let typing = null;

    const restore = (node) => node !== typing && (node.localName === "input" || node.localName === "select") && Leafsum.restore(node);

    const partFor = (node) => parts.get(node.data.slice("part:".length)).node;

    const adopt = (node) => {
      const comments = document.createTreeWalker(node, NodeFilter.SHOW_COMMENT);
      const found = [];
      while (comments.nextNode()) found.push(comments.currentNode);
      for (const comment of found) comment.replaceWith(partFor(comment));
      return node;
    };

    const morphChildren = (node, model) => {
      const spare = Map.groupBy([...node.childNodes].filter((child) => !isPart.has(child)), kindOf);
      const wanted = [...model.childNodes].map((child) => {
        if (child.nodeType === Node.COMMENT_NODE) return partFor(child);
        const old = spare.get(kindOf(child))?.shift();
        return old ? morph(old, child) : adopt(child);
      });
      arrange(node, wanted);
    };

    // What a box accepts is said by the page, and is no part of the figure's markup.
    const morph = (node, model) => {
      if (node.isEqualNode(model)) return node;
      if (node.nodeType === Node.TEXT_NODE) return Object.assign(node, { data: model.data });
      if (node.hasAttribute("data-fault")) return node;
      for (const name of node.getAttributeNames()) {
        if (!model.hasAttribute(name) && name !== "aria-invalid") node.removeAttribute(name);
      }
      for (const name of model.getAttributeNames()) {
        const value = model.getAttribute(name);
        if (node.getAttribute(name) !== value) node.setAttribute(name, value);
      }
      const [own, only] = [node.firstChild, model.firstChild];
      const single = own && only && !own.nextSibling && !only.nextSibling && own.nodeName === only.nodeName;
      if (single && !isPart.has(own)) morph(own, only);
      else if (own || only) morphChildren(node, model);
      restore(node);
      return node;
    };

    const ownElements = (parent) => [...parent.children].flatMap((child) => (isPart.has(child) ? [] : [child, ...ownElements(child)]));

    // Whether `known` is now up to date. If not, it needs the parser.
    const quickly = (known, shell) => {
      if (known.shell === shell) return true;
      const [before, after] = [known.tokens ?? (known.shell && Leafsum.tokens(known.shell)), known.shell && Leafsum.tokens(shell)];
      Object.assign(known, { shell, tokens: after });
      const elements = () => (known.node === root ? ownElements(root) : [known.node, ...ownElements(known.node)]);
      return Boolean(before) && Leafsum.retouch(elements, before, after, restore);
    };

    return (markup, typed = null) => {
      typing = typed;
      const stale = [];
      const turn = Symbol();
      // Inner parts come first, so that each is ready when the part around it asks for it.
      const collect = (outer, known) => {
        for (const { key, markup: inner } of outer.parts) {
          if (!parts.has(key)) parts.set(key, {});
          collect(inner, parts.get(key));
        }
        known.turn = turn;
        if (!quickly(known, outer.shell)) stale.push(known);
      };
      collect(markup, whole);
      for (const [key, known] of parts) if (known.turn !== turn) parts.delete(key);
      if (!stale.length) return;

      parser.innerHTML = stale.map(({ shell }) => `<template>${shell}</template>`).join("");
      Array.from(parser.content.children).forEach(({ content }, at) => {
        const [known, model] = [stale[at], content.firstElementChild];
        if (known === whole) return morphChildren(root, content);
        const node = known.node?.nodeName === model.nodeName ? morph(known.node, model) : adopt(model);
        if (node !== known.node) known.node?.replaceWith(node);
        isPart.add((known.node = node));
      });
    };
  };
}
