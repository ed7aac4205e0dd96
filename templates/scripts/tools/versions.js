// On a published site: a menu of its versions, and a notice on an old one.
{
  const { element, t } = Leafsum;
  const own = document.querySelector("meta[name=version]");

  const offer = async (root) => {
    const response = await fetch(new URL("../versions.json", root), { cache: "no-cache" });
    if (!response.ok) return;
    const versions = await response.json();
    const page = location.pathname.slice(root.pathname.length).replace(/\/$/, "/index");
    // Some hosts drop the .html from an address.
    const path = page.endsWith(".html") ? page : `${page}.html`;
    const twin = ({ version, properties }) => {
      const kept = properties?.pages.includes(path);
      const place = kept ? path + location.search + location.hash : `${Leafsum.language}/index.html`;
      return new URL(`../${version}/${place}`, root);
    };

    const options = versions.map(({ version }) => element("option", { selected: version === own.content }, version));
    const menu = element("select", { class: "version-menu", "aria-label": t("cite.version"), autocomplete: "off" }, ...options);
    menu.addEventListener("change", () => location.assign(twin(versions[menu.selectedIndex])));
    // Going back may restore the page just as it was left.
    addEventListener("pageshow", () => (menu.value = own.content));
    document.querySelector(".md-header__title").after(menu);

    const place = versions.findIndex(({ aliases }) => aliases.includes("latest"));
    if (place < menu.selectedIndex) {
      const link = element("a", { href: twin(versions[place]) }, t("cite.go_latest", versions[place]));
      link.addEventListener("click", () => (link.href = twin(versions[place])));
      const text = t("cite.outdated", { version: own.content });
      document.body.append(element("aside", { class: "outdated" }, `${text} `, link));
      document.body.classList.add("old-version");
    }
  };

  // Only a site in a folder named for its version has neighbours to ask about.
  const root = own && new URL(`${own.dataset.root}/`, location.href);
  if (root?.protocol.startsWith("http") && root.pathname.endsWith(`/${own.content}/`)) offer(root);
}
