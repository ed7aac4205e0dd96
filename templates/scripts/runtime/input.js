// Turns what a reader does in a figure into changes of its state: Leafsum.listen(element, signal).
{
  const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };

  // Where a pointer is, in the units of the chart that holds `part`.
  Leafsum.pointIn = (part, { clientX, clientY }) =>
    new DOMPoint(clientX, clientY).matrixTransform(part.closest("svg").getScreenCTM().inverse());

  // While a box holds text that is refused, the results fade. When the reader leaves the box, it
  // goes back to the number in use, and the message stays until the next change.
  const boxes = (element, on) => {
    let refused = null;
    const complain = (box, message) => {
      const place = element.querySelector(`[data-fault="${box.dataset.key}"]`);
      if (place) place.textContent = message;
      box.ariaInvalid = message ? "true" : null;
      element.toggleAttribute("data-faulty", Boolean(message));
      refused = message ? box : null;
    };

    on("input", ({ target }) => {
      const { key } = target.dataset;
      if (!key) return;
      const field = element.fields[key].typed ?? element.fields[key];
      const value = field.read(target.selectedOptions?.[0].dataset.value ?? target.value);
      element.typing = target.type === "text" ? target : null;
      if (value !== undefined) element.set({ [key]: value }, element.typing);
      else if (element.typing) {
        if (refused) complain(refused, "");
        const text = target.value.trim();
        complain(target, text ? Leafsum.t("input.refused", { text, accepts: field.accepts }) : field.accepts);
      }
      if (!element.typing) Leafsum.restore(target);
    });
    on("leafsum-change", ({ detail }) => {
      if (refused) complain(refused, "");
      if (element.typing && element.typing !== detail.typing) Leafsum.restore(element.typing);
    });
    on("focusout", ({ target }) => {
      if (target !== element.typing) return;
      element.typing = null;
      Leafsum.restore(target);
      target.ariaInvalid = null;
      element.removeAttribute("data-faulty");
    });
    on("submit", (event) => event.preventDefault());
  };

  const buttons = (element, on) => {
    const press = (button) => {
      const changes = Object.entries(JSON.parse(button.dataset.set));
      const read = ([key, value]) => [key, value === null ? null : element.fields[key].read(String(value))];
      element.set(Object.fromEntries(changes.map(read).filter(([, value]) => value !== undefined)));
    };

    // A link within the page also carries the other figures' state, for a new tab or a copy.
    const aimed = new WeakMap();
    const drawnHref = (link) => (aimed.get(link)?.whole === link.href ? aimed.get(link).drawn : link.getAttribute("href"));
    for (const type of ["pointerdown", "focusin"]) {
      on(type, ({ target }) => {
        const link = target.closest("a[href]");
        if (!link) return;
        const drawn = drawnHref(link);
        link.href = Leafsum.resolve(drawn);
        aimed.set(link, { drawn, whole: link.href });
      });
    }
    on("click", (event) => {
      const [button, link] = ["[data-set]", "a[href]"].map((selector) => event.target.closest(selector));
      if (button) press(button);
      else if (link && Leafsum.plainClick(event)) {
        event.preventDefault();
        Leafsum.go(drawnHref(link));
      }
    });
    on("keydown", (event) => {
      const { target, key } = event;
      const [dx, dy] = ARROWS[key] ?? [];
      if (event.altKey || event.metaKey || event.isComposing) return;
      if (target.matches("[data-set]:not(button)") && (key === "Enter" || key === " ")) press(target);
      else if (key in ARROWS && target.matches("[data-arrows]")) {
        element.set(element.figure.arrow(element.given, element.state, { name: target.dataset.arrows, dx, dy }) ?? {});
      } else if (dy && target.matches(".box")) {
        // Up and down in a box work its buttons or its slider.
        const button = target.closest(".stepper")?.querySelectorAll("button")[dy > 0 ? 1 : 0];
        const slider = element.querySelector(`[type=range][data-key="${target.dataset.key}"]`);
        if (button) press(button);
        else if (slider) {
          slider.stepUp(dy);
          slider.dispatchEvent(new Event("input", { bubbles: true }));
          Leafsum.restore(target);
        }
      } else return;
      event.preventDefault();
    });
  };

  const pointers = (element, on) => {
    let held = null; // {name, svg}
    let [hovering, pressed] = [false, false];
    const tell = (hook, { name, svg }, event) => {
      const { x, y } = Leafsum.pointIn(svg, event);
      const changes = element.figure[hook](element.given, element.state, { name, x, y }, element.width);
      if (changes) element.set(changes);
    };
    const find = (hook, { target }) => {
      const found = target.closest(`[data-${hook}]`);
      return found && { name: found.dataset[hook], svg: found.closest("svg"), grip: found.matches("[data-grip]") };
    };
    const leave = () => {
      if (hovering) element.set(element.figure.hover(element.given, element.state, null, element.width));
      hovering = false;
    };

    on("touchstart", (event) => event.target.closest("[data-grip]") && event.preventDefault(), { passive: false });
    on("pointerdown", (event) => {
      const found = find("drag", event);
      pressed = Boolean(found) && !event.button && (found.grip || event.pointerType !== "touch");
      if (!pressed) return;
      event.preventDefault();
      held = found;
      held.svg.setPointerCapture(event.pointerId);
      const keys = event.target.closest("[data-arrows]") ?? held.svg.querySelector("[data-arrows]");
      keys?.focus({ preventScroll: true, focusVisible: false });
      if (!held.grip) tell("drag", held, event);
    });
    on("pointermove", (event) => {
      if (held?.svg.hasPointerCapture(event.pointerId)) return tell("drag", held, event);
      const found = event.pointerType === "mouse" && find("hover", event);
      if (!found) return leave();
      hovering = true;
      tell("hover", found, event);
    });
    on("pointerleave", leave);
    on("click", (event) => {
      const found = find("drag", event);
      if (found && !pressed) tell("drag", found, event);
    });
  };

  Leafsum.listen = (element, signal) => {
    const on = (type, act, options) => element.addEventListener(type, act, { signal, ...options });
    for (const listen of [boxes, buttons, pointers]) listen(element, on);
  };
}
