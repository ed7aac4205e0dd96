// Works figures/stepper.html, which steps through a list of numbers that may have gaps.
//   const show = Leafsum.stepper(element, "row", numbers, (number) => …)
//   show(number)   displays a choice made elsewhere; null is none
{
  Leafsum.stepper = (owner, kind, numbers, choose) => {
    const root = owner.querySelector(`.stepper.${kind}`);
    if (!root) return () => {};
    const input = root.querySelector("input");
    const complain = (wrong) => {
      Leafsum.set(input, { "aria-invalid": wrong && "true" });
      Leafsum.fill(root, { ".fault": wrong ? Leafsum.t(`phrases.no_${kind}`) : "" });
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
