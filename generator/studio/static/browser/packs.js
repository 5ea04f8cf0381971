// The site's packs, as site/packs.py writes them: gzip of a JSON line with each file's path and size, then the files.

export class Unreachable extends Error {}

/** @returns {Promise<Map<string, Uint8Array<ArrayBuffer>>>} */
export async function fetchPack(address, count = (_bytes) => {}) {
  let bytes;
  try {
    const response = await fetch(address);
    if (!response.ok || !response.body) throw new Error(response.statusText);
    const counter = new TransformStream({
      transform(chunk, onward) {
        count(chunk.length);
        onward.enqueue(chunk);
      },
    });
    const unzipped = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
    bytes = new Uint8Array(await new Response(unzipped).arrayBuffer());
  } catch (cause) {
    throw new Unreachable(String(address), { cause });
  }
  let end = bytes.indexOf(10) + 1;
  const files = new Map();
  for (const [path, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)))) {
    files.set(path, bytes.subarray(end, end + size));
    end += size;
  }
  return files;
}

export function unpack(FS, files) {
  for (const [path, content] of files) {
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, content, { canOwn: true });
  }
}
