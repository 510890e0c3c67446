// @ts-check
// Shows each section for the reader's choices, which live in the address.

/** @type {Cpu[]} */
const cpus = JSON.parse(part("data").textContent ?? "[]");
const form = /** @type {HTMLFormElement} */ (part("choices"));
/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement & HTMLSelectElement} */ (form.elements.namedItem(name));
const NUMBERS = ["width", "height", "mhz"];
const LOSSES_IN_VIEW = 5;

/** The techniques that users get, in the usual format if that was timed. @param {Cpu} cpu @param {string} mode */
function mainView(cpu, mode) {
  const views = cpu.views.filter((view) => view.mode === mode && view.backend === "default");
  return views.find((view) => view.format === "rgb565") ?? views.at(0);
}

/** @param {View | undefined} view @param {string | undefined} kernel */
const barOf = (view, kernel) => view?.bars.find((bar) => bar.kernel === kernel);

/** @param {Cpu} cpu @param {Costs} costs @param {View | undefined} view */
function showAnswer(cpu, costs, view) {
  /** @param {string} kernel */
  const takes = (kernel) => {
    const value = costs.of(barOf(view, kernel));
    return value ? [`${kernel} takes ${rounded(value)} ${costs.unit}`] : [];
  };
  const times = view ? [...new Set([view.advised, "lerp"])].flatMap(takes).join(", and the exact ") : "";
  part("verdict").textContent = `${cpu.name}: ${view?.advice ?? "No technique was timed on whole frames."}${times && ` On ${costs.size}, ${times}.`}`;
  const rows = (view?.bars ?? []).map((bar) => ({ ...bar, value: costs.of(bar) ?? 0 })).filter((row) => row.value > 0);
  const charts = ["Blends", "Fades"].flatMap((name, index) => {
    const own = rows.filter((row) => Number(row.is_fade) === index);
    const caption = () => `${name} on ${costs.size} ${view?.format} noise, ${view?.mode}, ${costs.basisOf(own[0])}`;
    return own.length > 0 ? [chart(caption(), ["technique", costs.unit, "error, in steps"], own, rows)] : [];
  });
  const missing = costs.whyMissing(view?.bars ?? []);
  part("techniques").replaceChildren(...(missing ? [note(missing)] : []), ...charts);
  part("machine").replaceChildren(...cpu.warnings.map((warning) => element("mark", "", warning)), ` ${cpu.description}`);
}

/** @param {Cpu} cpu @param {Costs} costs */
function showFrames(cpu, costs) {
  /** @param {Frame} frame */
  const card = ({ name, blits, cost, costliest, rivals }) => {
    const lines = rivals.map((rival) => {
      const share = rival.blits < blits ? ` for ${rival.blits} of the ${blits} blits, which take us ${costs.text(rival.our_cost)}` : "";
      const lead = rival.name.endsWith("-hooked") ? "" : ` The lead is ${(rival.cost / rival.our_cost).toFixed(2)}.`;
      return `${rival.name} takes ${costs.text(rival.cost)}${share}.${lead}`;
    });
    if (costliest) lines.push(`The costliest kind of blit is ${costliest[0]}, with ${(100 * costliest[1]).toFixed(0)}% of ours.`);
    return element("div", "card", element("h3", "", `${name}: ${costs.text(cost)} for ${blits} blits`), ...lines.map((line) => element("p", "", line)));
  };
  const heading = note(cpu.frames.length > 0 ? `${cpu.name}: ${costs.basis}.` : `No real frame was replayed on ${cpu.name}.`);
  part("traces").replaceChildren(heading, element("div", "cards", ...cpu.frames.map(card)));
}

/** @param {Cpu} chosen @param {(cpu: Cpu) => Costs} costsOn @param {string} mode */
function showRanking(chosen, costsOn, mode) {
  const rows = cpus.map((cpu) => {
    const [costs, view] = [costsOn(cpu), mainView(cpu, mode)];
    const exact = view?.format === "rgb565" ? barOf(view, "lerp") : undefined;
    const [time, advised] = [exact, barOf(view, view?.advised)].map((bar) => (costs.isTime && exact ? costs.of(bar) : undefined));
    const cells = [cpu.name, exact ? costs.basisOf(exact) : "not timed in this mode", time ? rounded(time) : "", view?.advised ?? "", advised ? rounded(advised) : ""];
    return { cpu, time: time ?? Number.MAX_VALUE, cells };
  });
  rows.sort((first, second) => first.time - second.time);
  const caption = `Milliseconds for ${costsOn(chosen).size} rgb565 noise, ${mode}`;
  const made = figures(caption, ["CPU", "time", "exact", "use", "its ms"], rows.map((row) => row.cells), "ranking");
  made.querySelectorAll("tbody tr")[rows.findIndex((row) => row.cpu === chosen)].className = "chosen";
  part("ranking").replaceChildren(made);
}

/** @param {Cpu} cpu */
function showLosses({ name, losses, why_no_leads }) {
  /** @param {string} caption @param {string[][]} rows */
  const list = (caption, rows) => figures(caption, ["case", "lead", "to", "note"], rows, "grid");
  const [worst, rest] = [losses.slice(0, LOSSES_IN_VIEW), losses.slice(LOSSES_IN_VIEW)];
  part("loss-rows").replaceChildren(
    worst.length > 0 ? list(`The worst losses on ${name}`, worst) : note(why_no_leads || `${name} has no loss.`),
    ...(rest.length > 0 ? [folded(`${rest.length} more`, list("", rest))] : []),
  );
}

/** @param {Cpu} cpu @param {Costs} costs @param {string} mode @param {string} format @param {string} backend */
function showDetails(cpu, costs, mode, format, backend) {
  part("timed").hidden = cpu.cases.length === 0;
  part("counts").replaceChildren(...cpu.counts.map(({ title, header, rows }) => folded(title, figures("", header, rows, "grid"))));

  const views = cpu.views.filter((view) => view.format === format && view.mode === mode);
  const kernels = new Set(views.flatMap((view) => view.bars).filter((bar) => bar.kind !== "other").map((bar) => bar.kernel));
  const times = [...kernels].map((kernel) => [kernel, ...views.map((view) => costs.of(barOf(view, kernel))).map((time) => (time ? rounded(time) : ""))]);
  const header = ["technique", ...views.map((view) => view.backend)];
  part("backends").replaceChildren(figures(`Milliseconds for ${costs.size} ${format} noise, ${mode}`, header, times, "grid"));

  const caption = `${format}, ${backend}, ${mode}. Each case has its own size.`;
  const cases = cpu.cases.filter((entry) => entry.format === format && entry.mode === mode && backend in entry.times);
  const raced = cases.flatMap(({ label, times, rival }) => {
    const [, ours, route] = times[backend];
    return rival ? [{ lead: rival[1] / ours, cells: [route ? `${label}, as ${route}` : label, rounded(ours / 1e3), `${rival[0]}: ${rounded(rival[1] / 1e3)}`] }] : [];
  });
  const leads = raced.sort((first, second) => first.lead - second.lead).map(({ lead, cells }) => [...cells, lead.toFixed(2)]);
  part("rivals").replaceChildren(leads.length > 0 ? figures(caption, ["case", "our µs", "rival's µs", "lead"], leads) : note(cpu.why_no_leads || "No other code was timed for this choice."));
  const floors = cases.map(({ label, times, floor }) => [label, rounded(times[backend][0] / 1e3), (times[backend][0] / floor).toFixed(2)]);
  part("cases").replaceChildren(figures(caption, ["case", "µs", "× floor"], floors));
}

/** Keeps the reader's choice if it is still on offer. @param {string} name @param {string[]} choices @param {string} [usual] */
function offer(name, choices, usual) {
  const wanted = [new URLSearchParams(location.search).get(name), usual].find((choice) => choice && choices.includes(choice));
  field(name).replaceChildren(...[...new Set(choices)].map((choice) => new Option(choice, choice, false, choice === wanted)));
  return field(name).value;
}

function show() {
  const mistake = NUMBERS.map(field).find((input) => !input.checkValidity());
  part("mistake").textContent = !mistake ? "" : mistake.name === "mhz" ? "The clock must be from 0.01 to 100000 MHz, or empty." : `The ${mistake.name} must be a whole number from 1 to 65535.`;
  [part("mistake").hidden, part("views").hidden] = [!mistake, Boolean(mistake)];
  offer("cpu", cpus.map((cpu) => cpu.name), form.dataset.firstCpu);
  const cpu = cpus[field("cpu").selectedIndex];
  const mode = offer("mode", [...cpu.views, ...cpu.cases].map((entry) => entry.mode), "in place");
  const format = offer("format", cpu.cases.map((entry) => entry.format), "rgb565");
  const backend = offer("backend", cpu.cases.flatMap((entry) => Object.keys(entry.times)), "default");
  if (mistake) return;
  const [width, height, mhz] = NUMBERS.map((name) => Number(field(name).value));
  /** @param {Cpu} cpu */
  const costsOn = (cpu) => new Costs(cpu, { width, height, mhz });
  showAnswer(cpu, costsOn(cpu), mainView(cpu, mode));
  showFrames(cpu, costsOn(cpu));
  showRanking(cpu, costsOn, mode);
  showLosses(cpu);
  showDetails(cpu, costsOn(cpu), mode, format, backend);
}

function readAddress() {
  const address = new URLSearchParams(location.search);
  for (const name of NUMBERS) field(name).value = address.get(name) ?? field(name).defaultValue;
  show();
}

/** The section that the reader looks at stays put. */
function choose() {
  const choices = [...new FormData(form)].map(([name, value]) => [name, String(value)]).filter(([, value]) => value);
  history.replaceState(null, "", `?${new URLSearchParams(choices)}${location.hash}`);
  const barBottom = part("bar").getBoundingClientRect().bottom;
  const anchor = [...document.querySelectorAll("section")].find((section) => section.getBoundingClientRect().bottom > barBottom + 40);
  const top = anchor?.getBoundingClientRect().top ?? 0;
  show();
  if (part("mistake").hidden) scrollBy(0, (anchor?.getBoundingClientRect().top ?? 0) - top);
  else scrollTo(0, 0);
}

document.addEventListener("input", choose);
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("popstate", readAddress);
addEventListener("pageshow", readAddress);
readAddress();
