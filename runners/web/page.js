// @ts-check

// Runs the suite and shows its answer. It follows rounds.js in one script.

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
const textOf = (id) => (part(id).textContent ?? "").trim();
/** @param {string} id */
const moduleOf = (id) => Uint8Array.from(atob(textOf(id)), (letter) => letter.charCodeAt(0));
const bar = /** @type {HTMLProgressElement} */ (part("progress"));
const button = /** @type {HTMLButtonElement} */ (part("run"));
const STALLED_MS = 15_000;
/** @param {string} text */
const say = (text) => (part("status").textContent = text);
/** @type {AbortController | undefined} */
let running;

/** @param {string} tag @param {...(Node | string)} children */
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** Each browser also claims to be those after it here. */
function browserAndSystem() {
  const agent = navigator.userAgent;
  const names = [["Edg", "Edge"], ["Firefox", "Firefox"], ["FxiOS", "Firefox"], ["CriOS", "Chrome"], ["Chrome", "Chrome"], ["Version", "Safari"]];
  const found = names.map(([token, name]) => [name, agent.match(new RegExp(`${token}/(\\d+)`))?.[1]]).find(([, version]) => version);
  const os = ["Android", "iPhone", "iPad", "Windows", "Mac", "Linux"].find((name) => agent.includes(name)) ?? "an unknown system";
  return { browser: `${found?.join(" ") ?? "An unknown browser"} on ${os}`, os };
}

const deviceName = () => /** @type {HTMLInputElement} */ (part("device")).value.trim();

/** @param {string} file */
function save(file) {
  const results = JSON.parse(file);
  results.label = results.machine.board = deviceName() || null;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([JSON.stringify(results, null, 2)], { type: "application/json" }));
  link.download = `blitbench-${deviceName().toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "browser"}.json`;
  link.click();
}

/** @param {Reply} answer */
function show({ warnings, advice, notes, tables, name, file }) {
  /** @param {string} tag @param {string[]} cells */
  const row = (tag, cells) => element("tr", ...cells.map((cell) => element(tag, cell)));
  /** @param {Table} table */
  const drawn = ({ title, header, rows }) => element("table", element("caption", title), row("th", header), ...rows.map((cells) => row("td", cells)));
  part("warning").textContent = warnings.join(" ");
  part("advice").textContent = advice;
  part("answer").replaceChildren(...notes.map((note) => element("p", note)), ...tables.map(drawn));
  const own = [...part("answer").querySelectorAll("td")].find((cell) => cell.textContent?.startsWith(`${name} (a run`));
  part("device").oninput = () => own?.replaceChildren(element("b", `This device: ${deviceName() || name} (a run in a browser)`));
  part("device").dispatchEvent(new Event("input"));
  part("save").onclick = () => save(file);
  part("result").hidden = false;
  part("result").classList.remove("old");
  scrollTo(0, 0);
}

/**
 * The modules come after this script, so that Run works while they load. Chromium tells of no load that breaks off, so
 * the wait also ends when the page has stopped growing.
 * @param {AbortSignal} stop
 */
async function waitForLoad(stop) {
  let [length, grewAt] = [0, Date.now()];
  while (document.readyState === "loading" && Date.now() - grewAt < STALLED_MS) {
    await new Promise((resolve) => setTimeout(resolve, 200));
    stop.throwIfAborted();
    const now = document.body.textContent?.length ?? 0;
    if (now !== length) [length, grewAt] = [now, Date.now()];
  }
}

/** @param {AbortSignal} stop */
async function run(stop) {
  say("The page is still loading. The run starts when it has.");
  await waitForLoad(stop);
  if (typeof WebAssembly === "undefined") throw new Error("this browser has no WebAssembly. Turn it on, or use another browser");
  if (!["worker", "plain", "simd", "rustc", "end"].every(part)) throw new Error("the page did not load whole. Load it again");
  const [plain, simd] = ["plain", "simd"].map(moduleOf).map((module) => (WebAssembly.validate(module) ? module : undefined));
  if (!plain) throw new Error("this browser refuses the page's wasm module. Load the page again, or use a newer browser");
  part("no-simd").hidden = simd !== undefined;
  const builds = [plain, simd].flatMap((module) => (module ? [new Build(textOf("worker"), module, stop)] : []));
  say("Checking every blend against the reference.");
  const [{ turns }] = await Promise.all(builds.map((build) => build.ask("prepare")));
  /** @param {number} dropped */
  const repeats = (dropped) => (dropped > 0 ? ` Disturbed rounds that were dropped and taken again: ${dropped}.` : "");
  const { rounds, dropped } = await takeRounds(builds, turns, stop, (share, secondsLeft, dropped) => {
    bar.value = share;
    say(`Timing, with about ${secondsLeft} s left. Keep this tab in front.${repeats(dropped)}`);
  });
  show(await builds[0].ask({ answer: { ...browserAndSystem(), rustc: textOf("rustc"), device: "", rounds } }));
  say(`Done. Every blend gave the reference's bits.${repeats(dropped)}`);
}

/** @param {AbortController | undefined} controller */
function setRunning(controller) {
  running = controller;
  button.disabled = controller !== undefined;
  part("stop").hidden = bar.hidden = controller === undefined;
  bar.value = 0;
}

part("stop").onclick = () => running?.abort();
button.onclick = async () => {
  const controller = new AbortController();
  setRunning(controller);
  part("result").classList.add("old");
  await run(controller.signal).catch((error) => say(controller.signal.aborted ? "Stopped." : `It failed: ${error.message}`));
  controller.abort();
  setRunning(undefined);
};
button.disabled = false;
