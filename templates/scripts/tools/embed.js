// With ?embed=fig-ID, a page shows that figure alone, for an iframe.
{
  const whole = new URL(location.href);
  const figure = document.getElementById(whole.searchParams.get("embed"));

  if (figure?.matches("figure")) {
    document.documentElement.classList.add("embedded");
    // The rest is hidden, not removed: the theme's script expects to find it.
    for (let part = figure; part !== document.body; part = part.parentElement) {
      part.parentElement.classList.add("around-embedded");
      part.classList.add("shown-embedded");
      if (part.matches("details")) part.open = true;
    }
    document.head.append(Leafsum.element("base", { target: "_blank" }));

    whole.searchParams.delete("embed");
    whole.hash = figure.id;
    const credit = document.querySelector("meta[name=credit]").content;
    const link = Leafsum.element("a", { href: whole }, Leafsum.t("cite.open"));
    figure.append(Leafsum.element("p", { class: "credit" }, `${credit} `, link));
  }
}
