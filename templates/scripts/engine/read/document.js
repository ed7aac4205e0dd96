// A model file's bytes as a document. The format is told by content, as in model/document.py.
// oxlint-disable no-control-regex -- signatures of files are made of such bytes
//   Leafsum.readDocument(bytes)
//   Leafsum.refuse(key, values)   throws a Leafsum.Refusal; the label open.KEY words it
//   Leafsum.demand(holds, field)  refuses the file as damaged in that field, unless `holds`
//   Leafsum.limit(unit, count)    refuses what would make the tab hang. The command reads more
{
  const LIMITS = { megabytes: 50, trees: 20_000, nodes: 1_000_000, depth: 64, features: 10_000, outputs: 1000, categories: 20_000 };
  const OTHER_FORMATS = {
    pickle: /^(\x80[\x02-\x05]|c[\w.]+\n\w+\n[pq(]|\(dp\d+\n)/,
    archive: /^(\x1f\x8b|\x78[\x01\x5e\x9c\xda]|BZh|\xfd7zXZ|\x5d\0\0|\x04\x22\x4d\x18|PK\x03\x04|.{257}ustar[\0 ])/s,
    dump: /^(booster\[\d+\]|0:(\[|leaf=)|bias:|(\[\s*)?\{\s*"(nodeid|bias)"|\[\s*"(0:|\s*\{))/,
    binary: /^(binf|bs64|CONFIG-offset:|(?!\0{8}).{36}\0{90})/s,
  };
  // A UBJSON marker, with DataView's name for it and its size.
  const NUMBERS = { i: ["Int8", 1], U: ["Uint8", 1], I: ["Int16", 2], l: ["Int32", 4], L: ["BigInt64", 8], d: ["Float32", 4], D: ["Float64", 8] };
  const CONSTANTS = { T: true, F: false, Z: null };
  const utf8 = new TextDecoder();

  Leafsum.Refusal = class extends Error {};

  const refuse = (Leafsum.refuse = (key, values = {}) => {
    throw Object.assign(new Leafsum.Refusal(key), { key, values });
  });

  Leafsum.demand = (holds, field) => holds || refuse("damaged", { field });

  Leafsum.limit = (unit, count) => count > LIMITS[unit] && refuse(`many_${unit}`, { most: Leafsum.num(LIMITS[unit]) });

  // The part of UBJSON that XGBoost writes: sized arrays, and unsized objects.
  const readUbjson = (bytes) => {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    let at = 0;
    const marker = () => String.fromCharCode(view.getUint8(at++));
    const skip = (sign) => bytes[at] === sign.charCodeAt(0) && ++at;
    const numbers = (kind, count) => {
      const [type, size] = NUMBERS[kind];
      if (count * size > bytes.length - at) refuse("malformed");
      const get = view[`get${type}`].bind(view);
      const list = kind === "d" ? new Float32Array(count) : new Float64Array(count);
      for (let index = 0; index < count; index++, at += size) list[index] = Number(get(at));
      return list;
    };
    const length = () => {
      const [count] = numbers(marker(), 1);
      return count >= 0 && count <= bytes.length - at ? count : refuse("malformed");
    };
    const text = (size) => utf8.decode(bytes.subarray(at, (at += size)));
    let values = 0;
    const value = (depth) => {
      // A model at the limits has far fewer, since its long arrays count as one each.
      if (depth > 20 || ++values > 2_000_000) refuse("malformed");
      const kind = marker();
      if (kind === "S") return text(length());
      if (kind === "[") {
        const element = skip("$") && marker();
        skip("#");
        return element ? numbers(element, length()) : Array.from({ length: length() }, () => value(depth + 1));
      }
      if (kind !== "{") return kind in CONSTANTS ? CONSTANTS[kind] : numbers(kind, 1)[0];
      const members = Object.create(null);
      while (!skip("}")) members[text(length())] = value(depth + 1);
      return members;
    };
    return value(0);
  };

  const readJson = (text) => {
    try {
      return JSON.parse(text);
    } catch {
      // XGBoost's JSON is not always valid. It writes NaN, and does not escape a backslash that
      // precedes a "u", as in a feature named "cost\unit".
      const mend = (found) => (found[0] === '"' ? found.replace(/\\(\\|(?=u(?![\da-fA-F]{4})))/g, "\\\\") : "null");
      return JSON.parse(text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"?|NaN|-?Infinity/g, mend));
    }
  };

  Leafsum.readDocument = (bytes) => {
    const start = String.fromCharCode(...bytes.subarray(0, 4096)).replace(/^(\xef\xbb\xbf)?[\t\n\r ]*/, "");
    for (const [key, signature] of Object.entries(OTHER_FORMATS)) if (signature.test(start)) refuse(key);
    if (start[0] !== "{") refuse("not_a_model");
    let found;
    try {
      found = /^\{[iUIlL]/.test(start) ? readUbjson(bytes) : readJson(utf8.decode(bytes));
    } catch {
      refuse("malformed");
    }
    return found.learner?.attributes || found.learner?.gradient_booster?.model ? found : refuse("not_a_model");
  };
}
