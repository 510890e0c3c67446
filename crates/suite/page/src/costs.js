// @ts-check
// Works costs out for the reader's panel and clock, by the rules of `blitbench compare --size`. model.rs has the types.

/**
 * @typedef {{kernel: string, name: string, kind: string, is_fade: boolean, error: number | null, per_pixel: number,
 *   most_pixels: number | null, measured: Record<string, number>}} Bar
 * @typedef {{format: string, backend: string, mode: string, advice: string, advised: string, bars: Bar[]}} View
 * @typedef {{name: string, blits: number, cost: number, costliest: [string, number] | null,
 *   rivals: {name: string, blits: number, cost: number, our_cost: number}[]}} Frame
 * @typedef {{label: string, format: string, mode: string, floor: number,
 *   times: Record<string, [number, number, string | null]>, rival: [string, number] | null}} Case
 * @typedef {{name: string, description: string, warnings: string[], unit: string, basis: string | null, mhz: number | null,
 *   views: View[], frames: Frame[], losses: string[][], why_no_leads: string, cases: Case[],
 *   counts: {title: string, header: string[], rows: string[][]}[]}} Cpu
 */

/** One CPU at the reader's panel and clock. */
class Costs {
  /** @param {Cpu} cpu @param {{width: number, height: number, mhz: number}} panel Its clock is 0 for each core's usual one. */
  constructor(cpu, { width, height, mhz }) {
    const clock = cpu.unit === "cycles" ? mhz || cpu.mhz : null;
    this.size = `${width}x${height}`;
    this.pixels = width * height;
    this.isTime = cpu.unit === "nanoseconds" || clock !== null;
    this.unit = this.isTime ? "ms" : `million ${cpu.unit}`;
    this.divisor = clock ? 1e3 * clock : 1e6;
    this.basis = clock ? `${cpu.basis} at ${clock} MHz` : this.isTime ? "measured" : `only ${cpu.unit} were counted`;
  }

  /** @param {number} cost */
  text(cost) {
    return `${rounded(cost / this.divisor)} ${this.unit}`;
  }

  /** A frame of the panel's size, in `unit`. It is undefined for one that is too large to scale to. @param {Bar | undefined} bar */
  of(bar) {
    const cost = bar && (bar.measured[this.size] ?? (this.pixels <= (bar.most_pixels ?? Infinity) ? bar.per_pixel * this.pixels : undefined));
    return cost && cost / this.divisor;
  }

  /** @param {Bar} bar */
  basisOf(bar) {
    if (bar.most_pixels === null || this.size in bar.measured) return this.basis;
    return this.of(bar) ? "scaled" : "too large to scale to";
  }

  /** Why some of these have no time. @param {Bar[]} bars */
  whyMissing(bars) {
    const missing = bars.filter((bar) => !this.of(bar));
    if (missing.length === 0) return "";
    const which = missing.length === bars.length ? "There is no time" : `${missing.length} techniques have no time`;
    const sizes = [...new Set(bars.flatMap((bar) => Object.keys(bar.measured)))].join(", ");
    return `${which} for ${this.size}. A larger frame may not fit the cache, so it has one only if it was measured. These sizes were: ${sizes}.`;
  }
}
