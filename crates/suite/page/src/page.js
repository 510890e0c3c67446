// @ts-check
// Lays out the views for the menu's choice. Text goes in as text, never as markup.

/**
 * @typedef {{kernel: string, name: string, kind: string, time: number, shown: string, error: number | null}} Bar
 * @typedef {{format: string, backend: string, mode: string, conditions: string, advice: string,
 *   exact: Bar | null, blends: Bar[], fades: Bar[]}} View
 * @typedef {{label: string, format: string, mode: string, times: (number | null)[],
 *   best_routes: ([number, string | null] | null)[], floor: number, rival: {name: string, route: string, best: number, plain: number | null} | null}} Case
 * @typedef {{name: string, description: string, is_ranked: boolean, why_no_leads: string | null, peers: string[], backends: string[],
 *   views: View[], cases: Case[]}} Cpu
 */

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} name */
const menu = (name) => /** @type {HTMLSelectElement} */ (document.querySelector(`select[name=${name}]`));
/** @type {Cpu[]} */
const cpus = JSON.parse(part("data").textContent ?? "[]");

/** The CPU and the mode of the headline. @type {Map<string, string>} */
const firstChoice = new Map(JSON.parse(part("first-choice").textContent ?? "null"));

/** @param {string} tag @param {string} className @param {...(Node | string)} children */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** @param {string} text */
const note = (text) => element("p", "note", text);
/** @param {number} value */
const rounded = (value) => value.toFixed(value >= 100 ? 0 : value >= 10 ? 1 : value >= 0.1 ? 2 : 3);

/** Keeps the reader's choice if it is still on offer. @param {string} name @param {string[]} choices */
function offer(name, choices) {
  const select = menu(name);
  const chosen = new URLSearchParams(location.search).get(name) ?? firstChoice.get(name);
  select.replaceChildren(...[...new Set(choices)].map((choice) => new Option(choice, choice, false, choice === chosen)));
  return select.value;
}

/** @param {string} kind @param {number} share @param {string} figure */
function meter(kind, share, figure) {
  const fill = element("span", `fill ${kind}`);
  fill.style.width = `${Math.max(100 * share, 1)}%`;
  return element("td", "", element("span", "meter", element("span", "figure", figure), element("span", "track", fill)));
}

/** @param {string} caption @param {string[]} header @param {HTMLElement[][]} rows @param {string} className */
function table(caption, header, rows, className) {
  const head = element("thead", "", element("tr", "", ...header.map((name) => element("th", "", name))));
  const body = element("tbody", "", ...rows.map((cells) => element("tr", "", ...cells)));
  return element("table", className, element("caption", "", caption), head, body);
}

/** @param {string} caption @param {string} what @param {Bar[]} bars @param {Bar[]} onOneScale */
function chart(caption, what, bars, onOneScale = bars) {
  const longest = Math.max(...onOneScale.map((bar) => bar.time));
  const worst = Math.max(3, ...onOneScale.map((bar) => bar.error ?? 0));
  const rows = bars.map((bar) => [
    element("th", "", bar.name),
    meter(bar.kind, bar.time / longest, bar.shown),
    bar.error === null ? element("td", "", "unknown") : meter("error", bar.error / worst, bar.error.toFixed(2)),
  ]);
  return table(caption, [what, "µs, shorter is faster", "error, in steps"], rows, "chart");
}

/** A cell that names its column where a table becomes a list. @param {string} name @param {string} text */
function labelled(name, text) {
  const cell = element("td", "", text);
  cell.dataset.name = name;
  return cell;
}

/** @param {string} caption @param {string[]} header @param {string[][]} rows */
function figures(caption, header, rows) {
  return table(caption, header, rows.map((row) => row.map((text) => element("td", "", text))), "figures");
}

/** @param {Cpu} cpu @param {View | undefined} view */
function showTechniques(cpu, view) {
  part("verdict").textContent = `${cpu.name}: ${view?.advice ?? "This choice has no advice."}`;
  /** @type {[string, Bar[]][]} */
  const groups = view ? [["Blends", view.blends], ["Fades", view.fades]] : [];
  const shown = groups.filter(([, bars]) => bars.length > 0);
  const all = groups.flatMap(([, bars]) => bars);
  const charts = shown.map(([name, bars]) => chart(`${name} on ${cpu.name}, ${view?.backend}: ${view?.conditions}`, "technique", bars, all));
  part("techniques").replaceChildren(...(charts.length > 0 ? charts : [note("No technique was timed on whole frames for this choice.")]));
}

/** @param {Cpu} cpu @param {View[]} views */
function showBackends(cpu, views) {
  const exact = views.flatMap((view) => (view.exact ? [{ ...view.exact, name: view.backend }] : []));
  if (exact.length === 0) return part("backends").replaceChildren(note("The exact blend was not timed for this choice."));
  /** @param {View} view */
  const ours = (view) => [...view.blends, ...view.fades].filter((bar) => bar.kind !== "other");
  const kernels = [...new Set(views.flatMap(ours).map((bar) => bar.kernel))];
  const header = ["technique", ...views.map((view) => view.backend)];
  const rows = kernels.map((kernel) => [kernel, ...views.map((view) => ours(view).find((bar) => bar.kernel === kernel)?.shown ?? "")]);
  const cells = rows.map((row) => row.map((text, column) => labelled(header[column], text)));
  part("backends").replaceChildren(
    chart(`The exact blend on ${cpu.name}: ${views[0].conditions}`, "backend", exact),
    table("µs for each technique on each backend", header, cells, "grid"),
  );
}

/** @param {View | undefined} view */
function showAcross(view) {
  const bars = cpus.flatMap((cpu) => {
    const exact = cpu.views.find((other) => other.conditions === view?.conditions && other.backend === view?.backend)?.exact;
    return exact ? [{ ...exact, name: cpu.name, kind: cpu.is_ranked ? exact.kind : "other" }] : [];
  });
  bars.sort((first, second) => first.time - second.time);
  const caption = `The exact blend on each CPU that has ${view?.backend}: ${view?.conditions}`;
  part("across").replaceChildren(bars.length > 0 ? chart(caption, "CPU", bars) : note("No CPU has the exact blend for this choice."));
}

/** @param {Cpu} cpu @param {Case[]} cases @param {number} place @param {string} choice */
function showCases(cpu, cases, place, choice) {
  const raced = cases.flatMap(({ label, rival, best_routes }) => {
    const [ours, route] = best_routes[place] ?? [];
    return rival && ours ? [{ label: route ? `${label}, as ${route}` : label, ours, rival, lead: rival.best / ours }] : [];
  });
  raced.sort((first, second) => first.lead - second.lead);
  const rows = raced.map(({ label, ours, rival, lead }) => {
    const [route, plain] = [rival.route && ` by ${rival.route}`, rival.plain ? `, and ${rounded(rival.plain)} plainly` : ""];
    return [label, rounded(ours), `${rival.name} ${rounded(rival.best)}${route}${plain}`, lead.toFixed(2)];
  });
  const leads = figures(`Losses first: ${choice}`, ["case", "our µs", "rival's µs", "lead"], rows);
  leads.querySelectorAll("tbody tr").forEach((row, index) => row.classList.toggle("loss", raced[index].lead < 0.95));
  part("rivals").replaceChildren(rows.length > 0 ? leads : note(cpu.why_no_leads ?? `No other code was timed on ${cpu.name}.`));

  const timed = cases.flatMap(({ label, times, floor }) => {
    const time = times[place];
    return time ? [[label, rounded(time), (time / floor).toFixed(2)]] : [];
  });
  part("cases").replaceChildren(figures(choice, ["case", "µs", "× floor"], timed));
  part("machine").textContent = cpu.description + (cpu.peers.length > 0 ? ` Its peers: ${cpu.peers.join("; ")}.` : "");
}

function show() {
  offer("cpu", cpus.map((cpu) => cpu.name));
  const cpu = cpus[menu("cpu").selectedIndex];
  const format = offer("format", cpu.cases.map((entry) => entry.format));
  const backend = offer("backend", cpu.backends);
  const mode = offer("mode", cpu.cases.filter((entry) => entry.format === format).map((entry) => entry.mode));
  const views = cpu.views.filter((other) => other.format === format && other.mode === mode);
  const view = views.find((other) => other.backend === backend);
  showTechniques(cpu, view);
  showBackends(cpu, views);
  showAcross(view);
  const cases = cpu.cases.filter((entry) => entry.format === format && entry.mode === mode);
  showCases(cpu, cases, cpu.backends.indexOf(backend), `${cpu.name}, ${format}, ${backend}, ${mode}`);
}

/** The choice lives in the address, so that Back and a shared link show it. What the reader looks at stays put. */
function choose() {
  const choices = ["cpu", "format", "backend", "mode"].map((name) => [name, menu(name).value]);
  history.replaceState(null, "", `?${new URLSearchParams(choices)}${location.hash}`);
  const menuBottom = part("menu").getBoundingClientRect().bottom;
  const charts = ["techniques", "backends", "across", "rivals", "machine"].map(part);
  const anchor = charts.find((chart) => chart.getBoundingClientRect().top >= menuBottom && chart.getBoundingClientRect().top < innerHeight)
    ?? charts.find((chart) => chart.getBoundingClientRect().bottom > menuBottom);
  const top = anchor?.getBoundingClientRect().top ?? 0;
  show();
  if (menuBottom < innerHeight / 2) scrollBy(0, (anchor?.getBoundingClientRect().top ?? 0) - top);
}

part("menu").addEventListener("change", choose);
addEventListener("popstate", show);
addEventListener("pageshow", show);
show();
