// Reads what report/packing.py wrote: `await Leafsum.unpack()` is an object of each part's data.
{
  const inflate = async (text) => {
    const stream = new Blob([Uint8Array.fromBase64?.(text) ?? bytesOf(atob(text))]).stream();
    return new Uint8Array(await new Response(stream.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer());
  };

  const bytesOf = (binary) => {
    const bytes = new Uint8Array(binary.length);
    for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
    return bytes;
  };

  const arrayOf = (planes, [type, start, length]) => {
    const array = new globalThis[`${type}Array`](length);
    const [bytes, size] = [new Uint8Array(array.buffer), array.BYTES_PER_ELEMENT];
    for (let plane = 0; plane < size; plane++) {
      for (let at = plane; at < bytes.length; at += size) bytes[at] = planes[start++];
    }
    return array;
  };

  // A reviver would be called for each of a hundred thousand ids.
  const revived = (value, planes) => {
    if (Array.isArray(value.$array)) return arrayOf(planes, value.$array);
    for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
      if (value[key] && typeof value[key] === "object") value[key] = revived(value[key], planes);
    }
    return value;
  };

  const unpack = async (script) => {
    const [text, planes] = await Promise.all(script.textContent.split(" ").map(inflate));
    const [data, payloads] = revived(JSON.parse(new TextDecoder().decode(text)), planes);
    for (const [name, fields] of Object.entries(payloads)) (globalThis.leafsumData ??= {})[name] = [fields, {}];
    script.remove();
    return [script.dataset.packed, data];
  };

  Leafsum.unpack = async () => Object.fromEntries(await Promise.all(Array.from(document.querySelectorAll("[data-packed]"), unpack)));
}
