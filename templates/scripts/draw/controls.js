// Controls. Each sets the state's `key` to its value, by way of that key's field (figure.js).
// Put them inside an element of the class "controls", which print and pages without scripts omit.
//   dial({key, label, value, low, high, step, colour})   a label, a number box and a slider.
//       `low` and `high` are the slider's; the field says what the box accepts.
//   box({key, value, label})   slider({key, value, label, low, high, step})   `label` is not shown
//   fault(key)                 where the page says what a box accepts; dial and stepper have one
//   toggle({key, label, on})   menu({key, label, value, options})   choices(the same), as radios.
//       An option is [value, text].
//   outputMenu(names, output)  a menu for the key `output`, if there are several; outputBar has it in a toolbar
//   button(text, changes, label)   null in `changes` puts a key back to its start
//   sets(changes)              the attribute that makes any other element such a button
//   stepper({key, value, numbers})   steps through rows or trees. Its box may have a `label` and a `text`
//   status(text)               said to a screen reader, where the picture says it to the eye
{
  const { html, t } = Leafsum;
  const named = (label) => label && html` aria-label="${label}"`;

  const sets = (changes) => html`data-set="${JSON.stringify(changes)}"`;

  const button = (text, changes, label) => html`<button type="button" ${sets(changes)}${named(label)}>${text}</button>`;

  // Not type="number", which drops the comma from 4,5 without a word.
  const box = ({ key, name = key, value, label, placeholder }) =>
    html`<input class="box" type="text" data-key="${key}" name="${name}" value="${value}"${named(label)}${
      String(value).length > 6 && html` style="--letters:${String(value).length}"`
    }${
      placeholder && html` placeholder="${placeholder}"`
    } autocomplete="off" spellcheck="false">`;

  const fault = (key) => html`<span class="fault" role="status" data-fault="${key}"></span>`;

  const slider = ({ key, value, label, low, high, step = 1 }) =>
    html`<input type="range" data-key="${key}" min="${low}" max="${high}" step="${step}" value="${value}"${named(label)} autocomplete="off">`;

  const dial = ({ colour = "green", ...dialled }) => html`<div class="dial" style="--dial:var(--ls-${colour})">
    <label><span>${dialled.label}</span>${box({ key: dialled.key, value: dialled.value })}</label>${slider(dialled)}${fault(dialled.key)}</div>`;

  // Its value is what a click makes the state.
  const toggle = ({ key, label, on, value = on ? 0 : 1 }) =>
    html`<label class="choice"><input type="checkbox" data-key="${key}" name="${key}" value="${value}"${on && " checked"} autocomplete="off"> ${label}</label>`;

  const menu = ({ key, label, value, options }) => html`<label>${label} <select data-key="${key}" name="${key}" autocomplete="off">${options.map(
    ([own, text]) => html`<option value="${own}"${own === value && " selected"}>${text}</option>`,
  )}</select></label>`;

  const outputMenu = (names, value) => names.length > 1 && menu({ key: "output", label: t("explorer.output"), value, options: [...names.entries()] });
  const outputBar = (names, value) => names.length > 1 && html`<div class="controls toolbar">${outputMenu(names, value)}</div>`;

  // The form keeps two figures' radios in separate groups.
  const choices = ({ key, label, value, options }) => html`<form class="controls"><fieldset><legend>${label}</legend>${options.map(
    ([own, text]) =>
      html`<label class="choice"><input type="radio" data-key="${key}" name="${key}" value="${own}"${own === value && " checked"} autocomplete="off"> ${text}</label>`,
  )}</fieldset></form>`;

  // Its box has no name, since the explorer's named inputs are the model's features.
  const stepper = ({ key, value, numbers, label = t(`phrases.${key}`), text }) => {
    const index = numbers.indexOf(value);
    const step = (by, sign, way) =>
      button(sign, { [key]: numbers.at((index < 0 ? 0 : index + by) % numbers.length) }, t(`phrases.${way}_${key}`));
    const letters = Math.max(String(numbers.at(-1)).length, Math.min(text?.length ?? 0, 24));
    return html`<span class="stepper ${key}"><label>${label} <input class="box" type="text"${text === undefined && html` inputmode="numeric"`} data-key="${key}" value="${text ?? value}" style="--letters:${letters}" autocomplete="off"></label>
      ${step(-1, "‹", "previous")}${step(1, "›", "next")} ${fault(key)}</span>`;
  };

  const status = (text) => html`<p class="spoken" role="status">${text}</p>`;

  Object.assign(Leafsum, { sets, button, box, fault, slider, dial, toggle, menu, outputMenu, outputBar, choices, stepper, status });
}
