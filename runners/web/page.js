// @ts-check

/** @typedef {{title: string, header: string[], rows: string[][]}} Table */
/** @typedef {{error?: string, measurements: object[], tables: Table[], notes: string[], file: string}} Reply */

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
const textOf = (id) => (part(id).textContent ?? "").trim();
/** @param {string} id */
const moduleOf = (id) => Uint8Array.from(atob(textOf(id)), (letter) => letter.charCodeAt(0));
const bar = /** @type {HTMLProgressElement} */ (part("progress"));
const button = /** @type {HTMLButtonElement} */ (part("run"));

/** @param {string} tag @param {...(Node | string)} children */
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** @param {Uint8Array} module @param {unknown} request @param {(share: number) => void} onProgress @returns {Promise<Reply>} */
function ask(module, request, onProgress) {
  const worker = new Worker(URL.createObjectURL(new Blob([textOf("worker")], { type: "text/javascript" })));
  /** @type {Promise<Reply>} */
  const replied = new Promise((resolve, reject) => {
    worker.onerror = (event) => reject(new Error(event.message));
    worker.onmessage = ({ data: { share, reply } }) => {
      if (!reply) onProgress(share);
      else if (reply.error) reject(new Error(reply.error));
      else resolve(reply);
    };
  });
  worker.postMessage({ module, request });
  return replied.finally(() => worker.terminate());
}

/** Each browser also claims to be those after it here. */
function browserAndSystem() {
  const agent = navigator.userAgent;
  const names = [["Edg", "Edge"], ["Firefox", "Firefox"], ["FxiOS", "Firefox"], ["CriOS", "Chrome"], ["Chrome", "Chrome"], ["Version", "Safari"]];
  const found = names.map(([token, name]) => [name, agent.match(new RegExp(`${token}/(\\d+)`))?.[1]]).find(([, version]) => version);
  const os = ["Android", "iPhone", "iPad", "Windows", "Mac", "Linux"].find((name) => agent.includes(name)) ?? "an unknown system";
  return { browser: `${found?.join(" ") ?? "An unknown browser"} on ${os}`, os };
}

/** @param {Reply} answer */
function show({ tables, notes, file }) {
  /** @param {string} tag @param {string[]} cells */
  const row = (tag, cells) => element("tr", ...cells.map((cell) => element(tag, cell)));
  /** @param {Table} table */
  const drawn = ({ title, header, rows }) => element("table", element("caption", title), row("th", header), ...rows.map((cells) => row("td", cells)));
  part("answer").replaceChildren(...tables.map(drawn), ...notes.map((note) => element("p", note)));
  const save = /** @type {HTMLAnchorElement} */ (part("save"));
  save.href = URL.createObjectURL(new Blob([file], { type: "application/json" }));
  save.hidden = false;
}

async function run() {
  if (typeof WebAssembly === "undefined") throw new Error("this browser has no WebAssembly");
  const plain = moduleOf("plain");
  const modules = [plain, moduleOf("simd")].filter((module) => WebAssembly.validate(module));
  part("no-simd").hidden = modules.length === 2;
  const measurements = [];
  for (const [index, module] of modules.entries()) {
    part("status").textContent = `Checking and timing ${index === 0 ? "without" : "with"} SIMD. Keep this tab in front.`;
    const reply = await ask(module, "measure", (share) => (bar.value = (index + share) / modules.length));
    measurements.push(...reply.measurements);
  }
  show(await ask(plain, { answer: { ...browserAndSystem(), rustc: textOf("rustc"), measurements } }, () => {}));
  part("status").textContent = "Done. Every blend gave the reference's bits.";
}

button.onclick = () => {
  button.disabled = true;
  run()
    .catch((error) => (part("status").textContent = `It failed: ${error.message}`))
    .finally(() => (button.disabled = false));
};
