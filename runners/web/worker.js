// @ts-check
// Runs one request in one wasm module, off the page's thread.

/** @param {MessageEvent<{module: Uint8Array, request: unknown}>} event */
onmessage = async ({ data: { module, request } }) => {
  try {
    /** @param {number} start @param {number} length */
    const bytesAt = (start, length) => new Uint8Array(exports.memory.buffer, start, length);
    const page = {
      milliseconds: () => performance.now(),
      /** @param {number} share */
      show_progress: (share) => postMessage({ share }),
      /** @param {number} start @param {number} length */
      reply: (start, length) => postMessage({ reply: JSON.parse(new TextDecoder().decode(bytesAt(start, length))) }),
    };
    const { instance } = await WebAssembly.instantiate(module, { page });
    /** @typedef {{memory: WebAssembly.Memory, reserve(length: number): number, serve(start: number, length: number): void}} Exports */
    const exports = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));
    const text = new TextEncoder().encode(JSON.stringify(request));
    const start = exports.reserve(text.length);
    bytesAt(start, text.length).set(text);
    exports.serve(start, text.length);
  } catch (error) {
    postMessage({ reply: { error: String(error) } });
  }
};
