// @ts-check
// Times the two builds in turns, and keeps only the rounds that nothing disturbed.

/** @typedef {{title: string, header: string[], rows: string[][]}} Table */
/** @typedef {{error?: string, turns: number, measurements: object[], warnings: string[], advice: string, notes: string[], tables: Table[], name: string, file: string}} Reply */

const TIME_FOR_ROUNDS_MS = 15_000;
const FEWEST_ROUNDS = 5;
const HEARTBEAT_MS = 200;
/** A longer silence means that the whole page stood still. */
const LONGEST_SILENCE_MS = 1_500;

/** One wasm module in a worker of its own, until the run is stopped. */
class Build {
  /** @param {string} script @param {Uint8Array} module @param {AbortSignal} stop */
  constructor(script, module, stop) {
    this.worker = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
    /** @type {Uint8Array | undefined} */
    this.unsent = module;
    this.stop = stop;
    stop.addEventListener("abort", () => this.worker.terminate());
  }

  /** @param {unknown} request @returns {Promise<Reply>} */
  ask(request) {
    return new Promise((resolve, reject) => {
      this.stop.throwIfAborted();
      this.stop.addEventListener("abort", () => reject(this.stop.reason));
      this.worker.onerror = (event) => reject(new Error(`a worker did not run (${event.message ?? "it was blocked"}). Save this page, and open the file in a browser`));
      this.worker.onmessage = ({ data }) => (data.error ? reject(new Error(data.error)) : resolve(data));
      this.worker.postMessage({ module: this.unsent, request });
      this.unsent = undefined;
    });
  }
}

/** Returns a function that tells whether the page was hidden, left or frozen since it last told. @param {AbortSignal} stop */
function watchForDisturbance(stop) {
  let isDisturbed = false;
  let lastBeat = Date.now();
  const disturb = () => (isDisturbed = true);
  const beat = () => {
    if (Date.now() - lastBeat > LONGEST_SILENCE_MS) disturb();
    lastBeat = Date.now();
  };
  const timer = setInterval(beat, HEARTBEAT_MS);
  stop.addEventListener("abort", () => clearInterval(timer));
  for (const name of ["visibilitychange", "freeze", "pagehide"]) addEventListener(name, disturb, { capture: true, signal: stop });
  return () => {
    beat();
    const wasDisturbed = isDisturbed || document.hidden;
    isDisturbed = false;
    return wasDisturbed;
  };
}

/**
 * @param {Build[]} builds @param {number} turns @param {AbortSignal} stop
 * @param {(share: number, secondsLeft: number, dropped: number) => void} onProgress
 */
async function takeRounds(builds, turns, stop, onProgress) {
  const wasDisturbed = watchForDisturbance(stop);
  /** @type {object[][]} */
  const rounds = [];
  let spent = 0;
  let dropped = 0;
  while (rounds.length < FEWEST_ROUNDS || spent < TIME_FOR_ROUNDS_MS) {
    while (document.hidden && !stop.aborted) await new Promise((resolve) => setTimeout(resolve, HEARTBEAT_MS));
    wasDisturbed();
    const start = performance.now();
    const round = [];
    let turn = 0;
    for (; turn < turns; turn++) {
      for (const build of builds) round.push(...(await build.ask({ turn })).measurements);
      if (wasDisturbed()) break;
      const elapsed = spent + performance.now() - start;
      const total = Math.max(TIME_FOR_ROUNDS_MS, (elapsed * FEWEST_ROUNDS) / (rounds.length + (turn + 1) / turns));
      onProgress(elapsed / total, Math.max(1, Math.ceil((total - elapsed) / 1000)), dropped);
    }
    if (turn < turns) {
      dropped++;
      continue;
    }
    rounds.push(round);
    spent += performance.now() - start;
  }
  return { rounds, dropped };
}
