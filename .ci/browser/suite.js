// @ts-check
// Runs the suite's page with SIMD and without: node suite.js PAGE.html RESULT.json
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { PHONE, assertNothingIsCutOff, withPage } from "./chromium.js";

const [file, result] = process.argv.slice(2);

/** Presses Run, and returns the backends in the file that the page offers. @param {import("./chromium.js").Page} page */
async function backendsOfRun(page) {
  await page.click("#run");
  await page.locator("#status", { hasText: /^(Done|It failed)/ }).waitFor({ timeout: 180_000 });
  assert.match(await page.locator("#status").innerText(), /^Done/);
  assert.match(await page.locator("#answer").innerText(), /packed[^]*step-down/);
  await assertNothingIsCutOff(page);
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  await download.saveAs(result);
  /** @type {{machine: {browser: string}, measurements: {backend: string}[]}} */
  const { machine, measurements } = JSON.parse(readFileSync(result, "utf8"));
  assert.match(machine.browser, /^Chrome \d+/);
  return new Set(measurements.map(({ backend }) => backend));
}

function refuseSecondModule() {
  let asked = 0;
  WebAssembly.validate = () => asked++ === 0;
}

await withPage(file, PHONE, async (page) => {
  assert(!(await backendsOfRun(page)).has("portable"));
  assert(await page.locator("#no-simd").isVisible());
}, refuseSecondModule);
await withPage(file, PHONE, async (page) => {
  const start = Date.now();
  assert((await backendsOfRun(page)).has("portable"));
  assert(await page.locator("#no-simd").isHidden());
  await page.screenshot({ path: `${file}.png`, fullPage: true });
  console.log(`The page answered in ${Math.round((Date.now() - start) / 1000)} s.`);
});
