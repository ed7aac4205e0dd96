// A figure's state in the query string, as ?fig-ID.key=value. The hash is left alone.
//   const address = Leafsum.address(element)   or Leafsum.address("fig-ID")
//   address.get(key)                            the text, or null
//   address.number(key, fallback, low, high)    the fallback if absent, malformed or out of range
//   address.integer(key, fallback, low, high)
//   address.set({key: value})                   null removes a key: pass it for a default
//   address.link(page, {key: value})            another page's address, with that state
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
  const present = () => apply(new URL(location.href), pending);

  // Browsers refuse more than about ten changes of address a second, and a slider makes sixty.
  const flush = () => {
    resting = pending.size > 0;
    if (!resting) return;
    history.replaceState(history.state, "", present());
    pending.clear();
    setTimeout(flush, 120);
  };

  Leafsum.address = (owner) => {
    const id = typeof owner === "string" ? owner : (owner.closest("figure")?.id ?? owner.localName);
    const prefixed = (state) =>
      Object.entries(state).map(([key, value]) => [`${id}.${key}`, value]);
    const get = (key) => present().searchParams.get(`${id}.${key}`);
    const reader =
      (accepts) =>
      (key, fallback, low = -Infinity, high = Infinity) => {
        const value = Number(get(key)?.trim() || NaN);
        return accepts(value) && value >= low && value <= high ? value : fallback;
      };
    return {
      get,
      number: reader(Number.isFinite),
      integer: reader(Number.isInteger),
      link: (page, state) => apply(new URL(page, present()), prefixed(state)).href,
      set(state) {
        for (const [key, value] of prefixed(state)) pending.set(key, value);
        if (!resting) flush();
      },
    };
  };
}
