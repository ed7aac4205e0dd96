// From file://, a browser shows a linked file where it should save it. render/downloads.py
// packs each into a script, which a page may load.
if (location.protocol === "file:") {
  const site = new URL("../..", document.currentScript.src).href;

  const save = async (packed, name) => {
    const bytes = Uint8Array.from(atob(packed), (sign) => sign.charCodeAt(0));
    const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    // With a type that it knows, a browser may add another ending to the name.
    const headers = { "Content-Type": "application/octet-stream" };
    const href = URL.createObjectURL(await new Response(unpacked, { headers }).blob());
    Leafsum.element("a", { href, download: name }).click();
  };

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[download]");
    if (!link?.href.startsWith(site) || !/\.(ipynb|json|csv|txt)$/.test(link.href)) return;
    event.preventDefault();
    const src = `${site}downloads/${link.href.slice(site.length)}.js`;
    const script = Leafsum.element("script", { src });
    const name = link.download || decodeURIComponent(link.href.split("/").pop());
    script.addEventListener("load", () => save(script.packed, name));
    script.addEventListener("error", () => location.assign(link.href));
    document.head.append(script);
  });
}
