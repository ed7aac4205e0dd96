// With ?embed=fig-ID, a page shows that figure alone, for an iframe.
{
  const figure = document.getElementById(new URLSearchParams(location.search).get("embed"));

  if (figure?.matches("figure")) {
    document.documentElement.classList.add("embedded");
    // The rest is hidden, not removed: the theme's script expects to find it.
    for (let part = figure; part !== document.body; part = part.parentElement) {
      part.parentElement.classList.add("around-embedded");
      part.classList.add("shown-embedded");
      if (part.matches("details")) part.open = true;
    }

    const credit = document.querySelector("meta[name=credit]").content;
    const whole = Leafsum.element("a", { href: `#${figure.id}` }, Leafsum.t("cite.open"));
    figure.append(Leafsum.element("p", { class: "credit" }, `${credit} `, whole));

    // Every link opens a whole page in a new tab, and this page opens in the figure's present state.
    const links = [...figure.querySelectorAll(":is(figcaption, .credit) a[href]")].map((link) => [link, link.getAttribute("href")]);
    const aim = () => {
      for (const [link, href] of links) Leafsum.set(link, { href: Leafsum.resolve(href), target: "_blank", rel: "noopener" });
    };
    figure.addEventListener("leafsum-change", aim);
    aim();
  }
}
