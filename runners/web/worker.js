// @ts-check
// Serves requests from one wasm module, off the page's thread.

/** @typedef {{memory: WebAssembly.Memory, reserve(length: number): number, serve(start: number, length: number): void}} Exports */
/** @type {Exports} */
let exports;

/** @param {number} start @param {number} length */
const bytesAt = (start, length) => new Uint8Array(exports.memory.buffer, start, length);
const page = {
  milliseconds: () => performance.now(),
  /** @param {number} start @param {number} length */
  reply: (start, length) => postMessage(JSON.parse(new TextDecoder().decode(bytesAt(start, length)))),
};

/** The first request brings the module. @param {MessageEvent<{module?: Uint8Array, request: unknown}>} event */
onmessage = async ({ data: { module, request } }) => {
  try {
    if (module) {
      const { instance } = await WebAssembly.instantiate(module, { page });
      exports = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));
    }
    const text = new TextEncoder().encode(JSON.stringify(request));
    const start = exports.reserve(text.length);
    bytesAt(start, text.length).set(text);
    exports.serve(start, text.length);
  } catch (error) {
    postMessage({ error: String(error) });
  }
};
