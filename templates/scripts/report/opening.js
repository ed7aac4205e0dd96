// Runs before the data is read, so that the first screen shows at once, in one language.
{
  const root = document.documentElement;
  const editions = [...document.querySelectorAll(".edition")];
  const wanted = [new URLSearchParams(location.search).get("lang"), ...navigator.languages.map((tag) => tag.slice(0, 2))];
  const edition = wanted.map((code) => editions.find(({ lang }) => lang === code)).find(Boolean) ?? editions[0];
  for (const other of editions) if (other !== edition) other.remove();
  for (const element of edition.querySelectorAll("[data-id]")) element.id = element.dataset.id;
  root.lang = edition.lang;
  root.classList.add("scripted");
  root.dataset.mdColorScheme = matchMedia("(prefers-color-scheme: dark)").matches ? "slate" : "default";
  document.title = edition.querySelector("h1").textContent;
  document.querySelector("meta[name=credit]").content = edition.querySelector("footer").textContent;
}
