// Figures' state in the query string, as ?fig-ID.key=value.
//   const address = Leafsum.address(element)   or Leafsum.address("fig-ID")
//   address.get(key)            the text, or null
//   address.entries()           every [key, text] of this figure
//   address.set({key: text})    null removes a key: pass it for a default
//   Leafsum.here()              the page's address, with every change so far
//   Leafsum.resolve(href)       where a link leads; one within this page keeps the page's state
//   Leafsum.go(href)            follows a link; within this page it does so without a reload
//   Leafsum.step()              what changes next is undone by Back
//   "leafsum-address"           fires on the window when figures should read the address again
{
  const pending = new Map();
  let resting = false;

  const apply = (url, entries) => {
    const query = new URLSearchParams(url.search);
    for (const [key, value] of entries) {
      if (value === null) query.delete(key);
      else query.set(key, value);
    }
    query.sort(); // one state, one address
    url.search = query;
    return url;
  };
  Leafsum.here = () => apply(new URL(location.href), pending);

  const write = () => {
    if (pending.size) history.replaceState(history.state, "", Leafsum.here());
    pending.clear();
  };

  // Browsers refuse more than about ten changes of address a second, and a slider makes sixty.
  const flush = () => {
    resting = pending.size > 0;
    write();
    if (resting) setTimeout(flush, 120);
  };

  const announce = () => dispatchEvent(new Event("leafsum-address"));

  // What still waits belongs to the entry that the reader is about to leave.
  addEventListener("click", write, true);
  addEventListener("beforeunload", write);
  addEventListener("popstate", ({ state }) => {
    pending.clear();
    announce();
    // The browser's own attempt fails if that place was hidden until now.
    if (state?.leftAt !== undefined) requestAnimationFrame(() => scrollTo({ top: state.leftAt, behavior: "instant" }));
  });

  const leave = () => {
    write();
    history.replaceState({ ...history.state, leftAt: scrollY }, "");
  };

  Leafsum.step = () => {
    leave();
    history.pushState(null, "");
  };

  Leafsum.address = (owner) => {
    const id = typeof owner === "string" ? owner : owner.id || owner.closest("figure")?.id || owner.localName;
    return {
      id,
      get: (key) => Leafsum.here().searchParams.get(`${id}.${key}`),
      entries: () =>
        [...Leafsum.here().searchParams]
          .filter(([key]) => key.startsWith(`${id}.`))
          .map(([key, text]) => [key.slice(id.length + 1), text]),
      set(state) {
        for (const [key, value] of Object.entries(state)) pending.set(`${id}.${key}`, value);
        if (!resting) flush();
      },
    };
  };

  const within = (url) => url.href.split(/[?#]/)[0] === location.href.split(/[?#]/)[0];

  // A link gives the whole state of each figure that it names, and leaves the others as they are.
  Leafsum.resolve = (href) => {
    const url = new URL(href, Leafsum.here());
    if (!within(url)) return url;
    const figureOf = (key) => key.split(".")[0];
    const named = new Set(Array.from(url.searchParams.keys(), figureOf));
    const kept = [...Leafsum.here().searchParams].filter(([key]) => !named.has(figureOf(key)));
    return apply(url, [...kept, ["embed", null]]);
  };

  Leafsum.go = (href) => {
    const url = Leafsum.resolve(href);
    if (document.documentElement.matches(".embedded")) return open(url, "_blank", "noopener");
    write();
    if (!within(url)) return location.assign(url);
    leave();
    // Setting the hash makes the entry that Back leaves, and tells a page that routes by it.
    if (url.hash === location.hash) history.pushState(null, "", url);
    else location.hash = url.hash;
    history.replaceState(history.state, "", url);
    announce();
    const target = document.getElementById(decodeURIComponent(url.hash.slice(1)));
    target?.querySelector("[data-arrival]")?.focus({ preventScroll: true });
    target?.scrollIntoView();
  };

  // A click with a modifier key is left to the link, to open a new tab.
  Leafsum.plainClick = (event) => !(event.ctrlKey || event.metaKey || event.shiftKey);
}
