// The site's packs, as site/packs.py writes them: a JSON line with each file's path and size, then the files.
// The whole is compressed with gzip or with Brotli.

export class Unreachable extends Error {}

const BROTLI_CHUNK = 1 << 18;

/**
 * @param {URL} address
 * @param {{ count?: (bytes: number) => void, decoder?: ReadableWritablePair, priority?: RequestPriority }} options
 * @returns {Promise<Map<string, Uint8Array<ArrayBuffer>>>}
 */
export async function fetchPack(address, { count, decoder = new DecompressionStream("gzip"), priority } = {}) {
  let bytes;
  try {
    const response = await fetch(address, { priority });
    if (!response.ok || !response.body) throw new Error(response.statusText);
    const counter = new TransformStream({
      transform(chunk, onward) {
        count?.(chunk.length);
        onward.enqueue(chunk);
      },
    });
    const unzipped = response.body.pipeThrough(counter).pipeThrough(decoder);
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

// Few browsers unpack Brotli by themselves. `loading` gives the module that does.
export function makeBrotliDecoder(loading) {
  let stream, codes, code;
  return new TransformStream({
    async start() {
      const brotli = await loading;
      [stream, codes] = [new brotli.DecompressStream(), brotli.BrotliStreamResultCode];
    },
    transform(chunk, onward) {
      let rest = chunk;
      do {
        // The decoder copies its input into a memory that never shrinks, so it gets a little at a time.
        const result = stream.decompress(rest.subarray(0, BROTLI_CHUNK), BROTLI_CHUNK);
        onward.enqueue(result.buf);
        [code, rest] = [result.code, rest.subarray(result.input_offset)];
        result.free();
      } while (code === codes.NeedsMoreOutput || (code === codes.NeedsMoreInput && rest.length));
    },
    flush() {
      stream.free();
      if (code !== codes.ResultSuccess) throw new Error("The pack is cut short.");
    },
  });
}

export function unpack(FS, files) {
  for (const [path, content] of files) {
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, content, { canOwn: true });
  }
}
