// @ts-check
// The page's tables and charts. Text goes in as text, never as markup. costs.js and page.js follow in one script.

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} tag @param {string} className @param {...(Node | string)} children */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** @param {string} text */
const note = (text) => element("p", "note", text);
/** @param {string} title @param {HTMLElement} content */
const folded = (title, content) => element("details", "", element("summary", "", title), content);
/** To three digits, however small it is. @param {number} value */
const rounded = (value) => (value >= 99.95 ? value.toFixed(0) : value.toLocaleString("en", { minimumSignificantDigits: 3, maximumSignificantDigits: 3 }));

/** @param {string} caption @param {string[]} header @param {HTMLElement[][]} rows @param {string} className */
function table(caption, header, rows, className) {
  const head = element("thead", "", element("tr", "", ...header.map((name) => element("th", "", name))));
  const body = element("tbody", "", ...rows.map((cells) => element("tr", "", ...cells)));
  return element("table", className, element("caption", "", caption), head, body);
}

/** On a phone a `grid` becomes a list, in which each cell names its column. @param {string} caption @param {string[]} header @param {string[][]} rows */
function figures(caption, header, rows, className = "figures") {
  /** @param {string} text @param {number} column */
  const cell = (text, column) => {
    const made = element("td", "", text);
    made.dataset.name = header[column];
    return made;
  };
  return table(caption, header, rows.map((row) => row.map(cell)), className);
}

/** @param {string} kind @param {number} share @param {string} figure */
function meter(kind, share, figure) {
  const fill = element("span", `fill ${kind}${share > 1 ? " cut" : ""}`);
  fill.style.width = `${Math.min(Math.max(100 * share, 1), 100)}%`;
  return element("td", "", element("span", "meter", element("span", "figure", figure), element("span", "track", fill)));
}

/** @typedef {{name: string, kind: string, value: number, error: number | null}} Row */

/** @param {string} caption @param {string[]} header @param {Row[]} rows @param {Row[]} onOneScale */
function chart(caption, header, rows, onOneScale) {
  const values = onOneScale.map((row) => row.value).sort((first, second) => first - second);
  // A bar that would flatten the others runs off the scale.
  const longest = Math.min(Math.max(...values), 12 * values[values.length >> 1]);
  const worst = Math.max(3, ...onOneScale.map((row) => row.error ?? 0));
  const cells = rows.map(({ name, kind, value, error }) => [
    element("th", "", name),
    meter(kind, value / longest, rounded(value)),
    error === null ? element("td", "", "unknown") : meter("error", error / worst, error.toFixed(2)),
  ]);
  return table(caption, header, cells, "chart");
}
