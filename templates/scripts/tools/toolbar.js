// Under each figure and table: a link, downloads, and for a live figure an embed snippet.
{
  const { element, t } = Leafsum;

  // This page with its figures' state. A file's path is of no use to others, if there is better.
  const address = () => {
    const published = location.protocol === "file:" && document.querySelector("link[rel=canonical]");
    return Object.assign(new URL((published || location).href), { search: Leafsum.here().search, hash: "" });
  };

  const snippet = (figure, title) => {
    const src = address();
    src.searchParams.set("embed", figure.id);
    const size = { width: figure.offsetWidth + 32, height: figure.offsetHeight + 48 };
    return element("iframe", { src, title, ...size, style: "max-width:100%;border:0" }).outerHTML;
  };

  // A CSV has no place for a credit but its name.
  const creditInName = () => {
    const credit = document.querySelector("meta[name=credit]")?.content ?? "";
    return ["-leafsum", credit.match(/\d+\.\d+\.\d+/)?.[0], credit.match(/CC BY [\d.]*\d/)?.[0]].filter(Boolean).join("-").replaceAll(" ", "-");
  };

  const save = (figure, type, href) => {
    const page = location.pathname.split("/").pop().replace(".html", "") || "index";
    element("a", { href, download: `${page}-${figure.id}-${Leafsum.language}${type === "csv" ? creditInName() : ""}.${type}` }).click();
  };
  const file = (text, type) => URL.createObjectURL(new Blob([text], { type }));

  // A page that makes a figure of its own calls this, and again in another language.
  Leafsum.addTools = (figure) => {
    figure.querySelector(".figure-tools")?.remove();
    const name = figure.querySelector("figcaption .number, figcaption")?.firstChild?.textContent ?? "";
    const copied = element("code", { class: "copied", hidden: true });
    const bar = element("div", { class: "controls figure-tools", role: "group", "aria-label": t("cite.tools", { name }) });

    const add = (key, label, act) => {
      const button = element("button", { type: "button", "data-tool": key, title: t(`cite.${key}_hint`) }, label);
      button.addEventListener("click", () => act(button));
      bar.append(button);
    };
    // The theme copies this attribute when the click reaches it, and says so.
    const copy = (text) => (button) => {
      button.dataset.clipboardText = text();
      Leafsum.set(copied, { text: button.dataset.clipboardText, hidden: false });
    };

    add("link", t("cite.link"), copy(() => `${address()}#${figure.id}`));
    if (figure.querySelector("svg.chart")) {
      add("svg", "SVG", async () => save(figure, "svg", file((await Leafsum.picture(figure)).svg, "image/svg+xml")));
      add("png", "PNG", async () => save(figure, "png", (await Leafsum.picture(figure)).png));
    }
    add("csv", "CSV", () => save(figure, "csv", file(Leafsum.csv(figure), "text/csv")));
    if (figure.querySelector(".drawing[role=group]")) add("embed", t("cite.embed"), copy(() => snippet(figure, name)));
    bar.append(copied);
    figure.append(bar);
  };

  document.querySelectorAll("figure.figure, figure.table").forEach(Leafsum.addTools);
}
