// needs: engine/read/nodes
// Leafsum.readFeatures(learner, cats, nodes, count, version) -> [{name, categorical, categories}].
// `categories` is null where the file does not hold the names intact, and only codes are known.
{
  const { demand, limit, listOf } = Leafsum;
  const UNSIGNED_BITS = { 10: 8, 12: 16, 14: 32 }; // UBJSON keeps only their bit patterns
  const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

  const namesOf = (encoding, version) => {
    if (!encoding) return [];
    if (!encoding.offsets) {
      const values = Array.from(listOf(encoding, "values"));
      const span = 2 ** UNSIGNED_BITS[encoding.type];
      return values.every(Number.isSafeInteger) ? values.map((value) => String(span && value < 0 ? value + span : value)) : [];
    }
    const bytes = Uint8Array.from(listOf(encoding, encoding.utf8_bytes ? "utf8_bytes" : "values"));
    const cuts = Array.from(listOf(encoding, "offsets"));
    demand(cuts.every((cut, at) => (at ? cut >= cuts[at - 1] : cut === 0)) && (cuts.at(-1) ?? 0) === bytes.length, "cats");
    const names = cuts.slice(1).map((end, at) => utf8.decode(bytes.subarray(cuts[at], end)));
    // Before 3.4, XGBoost cuts names that are not ASCII, and what is left can look whole.
    const cut = version < 3_004_000 ? bytes.some((byte) => byte > 127) : names.some((name) => name.includes("\ufffd"));
    return cut ? [] : names;
  };

  Leafsum.readFeatures = (learner, cats, nodes, count, version) => {
    const optional = (parent, key) => (parent?.[key]?.length ? listOf(parent, key, count) : []);
    const [names, types, encodings] = [optional(learner, "feature_names"), optional(learner, "feature_types"), optional(cats, "enc")];
    demand(names.every((name) => typeof name === "string") && new Set(names).size === names.length, "feature_names");
    // Each name becomes an option of a menu.
    limit("categories", encodings.reduce((sum, each) => sum + (each.offsets ? Math.max(0, each.offsets.length - 1) : each.values.length), 0));
    const needed = new Int32Array(count); // how many categories the splits imply
    for (const [node, codes] of nodes.categorySets) {
      for (const code of codes) needed[nodes.feature[node]] = Math.max(needed[nodes.feature[node]], code + 1);
    }
    const features = Array.from(needed, (least, index) => {
      const categorical = types.length ? ["c", "categorical"].includes(types[index]) : least > 0;
      const known = categorical ? namesOf(encodings[index], version) : [];
      demand(!known.length || (known.length >= least && new Set(known).size === known.length), "cats");
      return { name: names[index] ?? `f${index}`, categorical, categories: known.length ? known : null };
    });
    const agrees = (feature, node) => feature < 0 || features[feature].categorical === nodes.categorySets.has(node);
    demand(nodes.feature.every(agrees), "feature_types");
    return features;
  };
}
