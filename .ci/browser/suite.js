// @ts-check
// Runs the suite's page as a user would: node suite.js PAGE.html RESULT.json. It leaves the advice in RESULT.json.advice.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { IS_FIREFOX, PHONE, assertIsInView, assertNothingIsCutOff, withPage } from "./browser.js";

/** @typedef {import("./browser.js").Page} Page */

const [file, result] = process.argv.slice(2);

/** @param {Page} page @param {RegExp} words */
const waitForStatus = (page, words) => page.locator("#status", { hasText: words }).waitFor({ timeout: 90_000 });

/** Presses Save. @param {Page} page @returns {Promise<{name: string, text: string}>} */
async function download(page) {
  if (!IS_FIREFOX) {
    const [file] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
    return { name: file.suggestedFilename(), text: readFileSync(await file.path(), "utf8") };
  }
  // The driver sees no downloads in Firefox, so this reads the link.
  return page.evaluate(() => new Promise((resolve) => {
    HTMLAnchorElement.prototype.click = async function () {
      resolve({ name: this.download, text: await (await fetch(this.href)).text() });
    };
    document.getElementById("save")?.click();
  }));
}

/** Waits for the run's end, and returns the file that the page offers. @param {Page} page */
async function saved(page, device = "") {
  await waitForStatus(page, /^(Done|It failed)/);
  assert.match(await page.locator("#status").innerText(), /^Done/);
  await assertIsInView(page, "#advice");
  assert.match(await page.locator("#answer").innerText(), /Zen 4[^]*a run in a browser[^]*packed[^]*step-down/);
  await assertNothingIsCutOff(page);
  const [field, button] = await Promise.all(["#device", "#save"].map((part) => page.locator(part).boundingBox()));
  assert(Number(field?.y) < Number(button?.y), "the name comes before the button that saves it");
  await page.fill("#device", device);
  await page.screenshot({ path: `${file}.png`, fullPage: true });
  writeFileSync(result, (await download(page)).text);
  writeFileSync(`${result}.advice`, await page.locator("#advice").innerText());
  /** @type {{label: string | null, machine: {browser: string}, measurements: {backend: string, median_ns: number, mad_ns: number, drift: number}[]}} */
  const run = JSON.parse(readFileSync(result, "utf8"));
  const isDisturbed = run.measurements.some((time) => Math.max(time.drift, time.mad_ns / time.median_ns) > 0.1);
  assert.equal((await page.locator("#result").innerText()).startsWith("This run was disturbed"), isDisturbed);
  assert.match(run.machine.browser, IS_FIREFOX ? /^Firefox \d+/ : /^Chrome \d+/);
  return { ...run, backends: new Set(run.measurements.map(({ backend }) => backend)) };
}

/** Does something in the middle of a round, which the page must then drop. @param {Page} page @param {() => Promise<unknown>} disturb */
async function assertIsDropped(page, disturb) {
  await waitForStatus(page, /^Timing/);
  const dropped = Number((await page.locator("#status").innerText()).match(/again: (\d+)/)?.[1] ?? 0);
  await disturb();
  await page.waitForFunction((before) => Number(document.getElementById("status")?.textContent?.match(/again: (\d+)/)?.[1]) > before, dropped);
}

/** @param {boolean} hidden */
function setHidden(hidden) {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}

await withPage(file, PHONE, async (page) => {
  assert.match(await page.locator("#status").innerText(), /takes about/);
  await page.click("#run");
  await waitForStatus(page, /^It failed: this browser refuses/);
}, () => { WebAssembly.validate = () => false; });

// Here the workers' times swing from round to round, as on a busy device. With no SIMD it must warn too, and first.
await withPage(file, PHONE, async (page) => {
  await page.click("#run");
  await waitForStatus(page, /^Done/);
  assert.match(await page.locator("#result").innerText(), /^This run was disturbed[^]*Close other programs/);
}, () => {
  let [asked, round] = [0, 0];
  WebAssembly.validate = () => asked++ % 2 === 0;
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (/** @type {any} */ message) {
    for (const times of message.request.answer?.rounds ?? []) {
      round++;
      for (const time of times) time.median_ns *= 1.5 ** round;
    }
    post.call(this, message);
  };
});

// A load that stalls half way can be stopped, and one that breaks off is an error.
await withPage(file, PHONE, async (offline) => {
  const whole = readFileSync(file);
  const server = createServer((_, response) => {
    response.writeHead(200, { "Content-Type": "text/html", "Content-Length": whole.length }).write(whole.subarray(0, whole.length / 2));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(null)));
  const page = await /** @type {import("playwright-core").Browser} */ (offline.context().browser()).newPage();
  await page.goto(`http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`, { waitUntil: "commit" });
  await page.click("#run");
  await page.click("#stop");
  await waitForStatus(page, /^Stopped/);
  await page.click("#run");
  server.close().closeAllConnections();
  await waitForStatus(page, /^It failed: the page did not load whole/);
});

await withPage(file, PHONE, async (page) => {
  await page.click("#run");
  assert(!(await saved(page)).backends.has("portable"));
  assert(await page.locator("#no-simd").isVisible());

  await page.click("#run");
  assert(await page.locator("#old").isVisible(), "the old result is marked");
  await assertIsInView(page, "#stop");
  await page.click("#stop");
  await waitForStatus(page, /^Stopped/);
  await page.fill("#device", "Named later");
  assert.match(await page.locator("#answer").innerText(), /This device: Named later/);
  const { name, text } = await download(page);
  assert.deepEqual([name, JSON.parse(text).label], ["blitbench-named-later.json", "Named later"]);
}, () => { let asked = 0; WebAssembly.validate = () => asked++ % 2 === 0; });

await withPage(file, PHONE, async (page) => {
  await page.click("#run");
  await waitForStatus(page, /^Timing/);
  await page.goto("about:blank");
  await page.goBack();
  assert.doesNotMatch(await page.locator("#status").innerText(), /^Done/, "leaving the page ends no run well");

  await page.reload();
  await page.click("#run");
  await assertIsDropped(page, async () => {
    await page.evaluate(setHidden, true);
    await page.waitForTimeout(1_000);
    await page.evaluate(setHidden, false);
  });
  await assertIsDropped(page, () => page.evaluate(() => document.dispatchEvent(new Event("freeze"))));
  // The page stands still, and no event says so.
  await assertIsDropped(page, () => page.evaluate(() => { for (const end = Date.now() + 2_000; Date.now() < end; ); }));
  const { backends, label } = await saved(page, "Test <phone>");
  assert(backends.has("portable") && label === "Test <phone>");
  assert.match(await page.locator("#result").innerText(), /SIMD makes the exact blend/);
});
console.log("The page runs, stops, and drops disturbed rounds.");
