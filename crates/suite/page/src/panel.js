// @ts-check
// Works the table of CPUs out for the reader's panel and clock, by the rules of `blitbench compare --size`.

const form = /** @type {HTMLFormElement} */ (document.getElementById("panel"));
const table = /** @type {HTMLTableElement} */ (document.querySelector("#answers table"));
/** The rows at each size that was measured. @type {Record<string, string[][]>} */
const bySize = JSON.parse(document.getElementById("by-size")?.textContent ?? "{}");
const columns = [...table.rows[0].cells].map((cell) => cell.textContent ?? "");
const CLOCK = /([\d.]+) MHz/;

/** @param {number} value */
const rounded = (value) => value.toFixed(value >= 100 ? 0 : value >= 10 ? 1 : value >= 0.1 ? 2 : 3);

/** @param {string[]} row @param {number} share Of the row's pixels. @param {number} mhz It is 0 for the usual clock. */
function scaled([name, version, basis, ...cells], share, mhz) {
  const usual = Number(name.match(CLOCK)?.[1]);
  const isBlank = !usual && share > 1;
  const factor = usual && mhz ? (share * usual) / mhz : share;
  /** @param {string} text @param {number} index */
  const cell = (text, index) => (["use", "error"].includes(columns[index + 3]) ? text : isBlank || !text ? "" : rounded(Number(text) * factor));
  return [mhz ? name.replace(CLOCK, `${mhz} MHz`) : name, version, isBlank ? "not measured" : usual || share === 1 ? basis : "scaled", ...cells.map(cell)];
}

form.addEventListener("input", () => {
  if (!form.checkValidity()) return;
  const [width, height, mhz] = ["width", "height", "mhz"].map((name) => Number(new FormData(form).get(name)));
  const size = `${width}x${height}`;
  const [rows, share] = size in bySize ? [bySize[size], 1] : [bySize["640x480"], (width * height) / (640 * 480)];
  table.createCaption().textContent = `Milliseconds for a ${size} frame`;
  rows.forEach((row, y) => scaled(row, share, mhz).forEach((text, x) => (table.tBodies[0].rows[y].cells[x].textContent = text)));
});
form.addEventListener("submit", (event) => event.preventDefault());
