// needs: report/unpack report/held
// Unpacks a report, and shows the part that the address names.
{
  const { report, html, t, element } = Leafsum;
  const root = document.documentElement;
  const links = [...document.querySelectorAll("header nav a")];
  const names = links.map(({ hash }) => hash.slice(1));
  const drawn = new Set();

  const lesson = (name) => {
    const { course, lessons } = report.data.given;
    const href = `${course}${Leafsum.language}/lessons/${lessons[name]}.html`;
    return course && html`<p class="lesson"><a href="${href}">${t("report.lesson")}</a></p>`;
  };

  const draw = (name) => {
    if (drawn.has(name)) return;
    drawn.add(name);
    const section = document.getElementById(name);
    report.fill(section, [report.parts[name]?.(report.data[name]), lesson(name)]);
  };

  const show = (name) => {
    for (const each of names) document.getElementById(each).hidden = each !== name;
    for (const link of links) link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
    root.dataset.part = name;
    draw(name);
  };

  // An id may lie in a part that is not drawn yet.
  const target = () => {
    const find = () => document.getElementById(location.hash.slice(1));
    for (const name of names) if (location.hash.length > 1 && !find()) draw(name);
    return find();
  };

  const route = () => show(target()?.closest(".part")?.id ?? names[0]);

  const switchLanguage = (link) => {
    const url = Leafsum.here();
    url.searchParams.set("lang", link.lang);
    link.href = url;
  };

  const printAll = () => {
    root.classList.add("whole");
    print();
  };

  const act = (event) => {
    const { target: clicked } = event;
    const link = clicked.closest("a[href]");
    const href = link?.getAttribute("href");
    if (link?.matches(".language")) switchLanguage(link);
    else if (/^[#?]/.test(href ?? "") && !event.defaultPrevented && Leafsum.plainClick(event)) {
      event.preventDefault();
      Leafsum.go(href);
    } else if (clicked.matches("header [name=print]")) printAll();
    else if (clicked.matches("header [name=scheme]")) root.dataset.mdColorScheme = root.dataset.mdColorScheme === "slate" ? "default" : "slate";
    else if (clicked.matches(".unfold")) clicked.closest(".folded").classList.remove("folded");
    else if (clicked.dataset.clipboardText) navigator.clipboard?.writeText(clicked.dataset.clipboardText).catch(() => {}); // it is shown too
  };

  const start = (data) => {
    const { languages, model: name, ...given } = data.given;
    const { labels, outputs, classes } = languages[root.lang];
    Object.assign(Leafsum, { language: root.lang, labels });
    const model = Leafsum.model(name);
    const rows = Leafsum.heldRows(data.held, data.rows);
    Object.assign(report, { data, given: { ...given, model, rows, outputs, classes, phrases: new Leafsum.Phrases(model, { outputs }) } });

    for (const link of links.slice(1)) {
      document.querySelector("main").append(element("section", { class: "part", id: link.hash.slice(1), hidden: true }, element("h2", {}, link.textContent)));
    }
    addEventListener("leafsum-address", route);
    addEventListener("beforeprint", () => names.forEach(draw));
    addEventListener("afterprint", () => root.classList.remove("whole"));
    document.addEventListener("click", act);
    for (const link of document.querySelectorAll(".language")) link.addEventListener("pointerdown", () => switchLanguage(link));
    for (const slot of document.querySelectorAll("[data-slot]")) {
      slot.id = slot.dataset.slot;
      report.fill(slot, report.slots[slot.id]());
    }
    // Other parts follow the open row.
    if (location.hash === "#rows") show("rows");
    draw("rows");
    route();
    target()?.scrollIntoView();
    root.classList.add("ready");
  };

  Leafsum.unpack().then(start);
}
