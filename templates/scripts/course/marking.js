// <leafsum-answer> marks one answer to an exercise. render/exercises.py writes its form.
{
  const NUMBER = /^([+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?) ?(%?)$/i;
  const THOUSANDS = /^[+-]?[1-9]\d{0,2}([, ])\d{3}(?:\1\d{3})*(?:\.\d*)?$/;

  // What a Chinese keyboard or a copy from the page gives. NFKC would also turn 2² into 22.
  const ascii = (text) =>
    text
      .replace(/[！-～]/g, (sign) => String.fromCharCode(sign.charCodeAt(0) - 0xfee0))
      .replace(/[−–]/g, "-")
      .replaceAll("。", ".")
      .replace(/\s+/g, " ")
      .trim();

  // Gives {value, percent}, or {refused: a label's key}.
  const read = (typed, decimals) => {
    let text = ascii(typed);
    // Where decimals are asked for, 4,595 may well mean 4.595.
    const ambiguous = decimals > 0 && /^[^,.]*,[^,.]*$/.test(text);
    if (THOUSANDS.test(text) && !ambiguous) text = text.replace(/[, ]/g, "");
    const found = NUMBER.exec(text);
    if (!found) return { refused: /\d,\d/.test(text) ? "comma" : "unreadable" };
    return { value: Number(found[1]) / (found[2] ? 100 : 1), percent: Boolean(found[2]) };
  };

  // Gives {verdict: a label's key}, with the index of the slip when there is one.
  // `decimals` is null for a count or a choice, which must be exact.
  Leafsum.mark = (typed, { value, decimals, share, slips }) => {
    const given = read(typed, decimals);
    if (given.refused) return { verdict: given.refused };
    if (given.percent && !share) return { verdict: "no_share" };

    // The excess covers binary fractions, so that an exact half may round either way.
    const half = decimals === null ? 0 : 0.500001 * 10 ** -decimals;
    const matches = (number, wanted) =>
      [wanted, Number(wanted.toFixed(decimals))].some((each) => Math.abs(number - each) <= half);
    if (decimals === null ? given.value === value : matches(given.value, value)) {
      return { verdict: "right" };
    }
    const slip = slips.findIndex((each) => matches(given.value, each));
    if (slip >= 0) return { verdict: "slip", slip };
    if (matches(-given.value, value)) return { verdict: "sign" };
    if (share && !given.percent && matches(given.value / 100, value)) return { verdict: "percent" };
    const tooRound = given.value !== 0 && given.value === Number(value.toFixed(Math.max(decimals - 1, 0)));
    const close = decimals > 0 && (tooRound || Math.abs(given.value - value) <= 4 * half);
    return { verdict: close ? "close" : "wrong" };
  };

  const MISTAKES = new Set(["wrong", "slip", "sign", "close"]);

  class Answer extends HTMLElement {
    constructor() {
      super();
      this.addEventListener("submit", (event) => {
        event.preventDefault();
        this.#check(event.target);
      });
      // A verdict belongs to what was checked, not to what is typed after it.
      this.addEventListener("input", () => this.#show(""));
    }

    #check(form) {
      const typed = new FormData(form).get("answer");
      const hints = [...this.querySelectorAll("template")];
      const question = {
        value: Number(this.dataset.value),
        decimals: "decimals" in this.dataset ? Number(this.dataset.decimals) : null,
        share: "share" in this.dataset,
        slips: hints.map((hint) => Number(hint.dataset.value)),
      };
      const { verdict, slip } = typed === null ? { verdict: "unchosen" } : Leafsum.mark(typed, question);
      const state = verdict === "right" ? verdict : MISTAKES.has(verdict) ? "wrong" : "unread";
      const hint = hints[slip]?.content.cloneNode(true) ?? "";
      this.#show(state, Leafsum.t(`marking.${verdict}`), hint);
    }

    #show(state, ...words) {
      this.dataset.state = state;
      this.querySelector(".verdict").replaceChildren(...words);
      this.querySelector("[type=text]")?.setAttribute("aria-invalid", state !== "" && state !== "right");
    }
  }

  customElements.define("leafsum-answer", Answer);
}
