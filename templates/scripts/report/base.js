// What the report's own elements share.
//   Leafsum.fill(root, {".bar": {width: 9}, ".name": "a"})  by selector; a string is the text
//   Leafsum.repeat(parent, items, (child, item, index) => …)
//       gives `parent` one child for each item, by copying the first that it ever had
//   Leafsum.indexIn(address, key, fallback, high)   a whole number from 0 to `high`
{
  const patterns = new WeakMap();

  Leafsum.indexIn = (address, key, fallback, high = Infinity) => {
    const value = Number(address.get(key)?.trim() || NaN);
    return Number.isInteger(value) && value >= 0 && value <= high ? value : fallback;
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
}
// Works figures/stepper.html, which steps through a list of numbers that may have gaps.
//   const show = Leafsum.workStepper(element, "row", numbers, (number) => …)
//   show(number)   displays a choice made elsewhere; null is none
{
  Leafsum.workStepper = (owner, kind, numbers, choose) => {
    const root = owner.querySelector(`.stepper.${kind}`);
    if (!root) return () => {};
    const input = root.querySelector("input");
    const complain = (wrong) => {
      Leafsum.set(input, { "aria-invalid": wrong && "true" });
      Leafsum.fill(root, { ".fault": wrong ? Leafsum.t(`phrases.no_${kind}`, { first: numbers[0], last: numbers.at(-1) }) : "" });
    };
    let index = -1;
    const step = (by) => choose(numbers.at((index < 0 ? 0 : index + by) % numbers.length));

    input.addEventListener("input", () => {
      if (numbers.includes(input.valueAsNumber)) choose(input.valueAsNumber);
      else complain(input.value !== "");
    });
    input.addEventListener("keydown", (event) => {
      const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
      if (!by) return;
      event.preventDefault();
      step(by);
    });
    for (const button of root.querySelectorAll("button")) {
      button.addEventListener("click", () => step(Number(button.value)));
    }
    return (number) => {
      if (numbers[index] !== number) index = numbers.indexOf(number);
      if (input.valueAsNumber !== number) input.value = number ?? "";
      complain(false);
    };
  };
}
