// @ts-check
// Reads a report at three widths: node report.js PAGE.html ADVICE.txt. It leaves a picture of each beside the page.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { DESKTOP, PHONE, TABLET, assertIsInView, assertNothingIsCutOff, withPage } from "./browser.js";

const [file, adviceFile] = process.argv.slice(2);
for (const viewport of [DESKTOP, TABLET, PHONE]) {
  await withPage(file, viewport, async (page) => {
    const text = (/** @type {string} */ selector) => page.locator(selector).innerText();
    const names = await page.locator("[name=cpu] option").allTextContents();
    const choose = (/** @type {string} */ name) => page.selectOption("[name=cpu]", names.find((other) => other.includes(name)) ?? "");
    // In Firefox, the driver's `fill` adds to a number and does not replace it.
    const enter = async (/** @type {Record<string, string>} */ values) => {
      for (const [field, value] of Object.entries(values)) {
        await page.press(`[name=${field}]`, "Control+a");
        await page.keyboard.type(value);
      }
    };
    const exactTime = async (/** @type {string} */ cpu) => parseFloat(await page.locator("#ranking tr", { hasText: cpu }).locator("[data-name=exact]").innerText());
    const numberIn = async (/** @type {string} */ selector, /** @type {RegExp} */ words) => Number((await text(selector)).match(words)?.[1]);

    await page.screenshot({ path: `${file}-${viewport.width}.png`, fullPage: true });
    for (const first of ["nav", "#verdict", "#techniques tbody tr >> nth=3"]) await assertIsInView(page, first);
    assert((await text("#cpus")).includes(`On ${await page.inputValue("[name=cpu]")}, the exact`), "it opens on the headline's CPU");
    const scales = await page.locator("#techniques td:nth-child(2) .meter").evaluateAll((meters) =>
      meters.map((meter) => [parseFloat(/** @type {HTMLElement} */ (meter.querySelector(".fill")).style.width), Number(meter.textContent)]),
    );
    const unclamped = scales.filter(([width]) => width > 1 && width < 100).map(([width, time]) => width / time);
    assert(Math.max(...unclamped) / Math.min(...unclamped) < 1.05, "blends and fades have one scale");
    const times = (await page.locator("#ranking [data-name=exact]").allTextContents()).filter(Boolean).map(Number);
    assert(times.length > 5 && times.every((time, row) => row === 0 || time >= times[row - 1]), "the CPUs have one order");

    await choose("RP2040");
    assert.match(await text("#verdict"), /^RP2040.*Use packed.*packed takes [\d.]+ ms, and the exact lerp takes [\d.]+ ms/);
    assert.match(await text("#traces"), /panel: [\d.]+ ms[^]*?lvgl takes [\d.]+ ms[^]*?lvgl-hooked takes [\d.]+ ms[^]*?costliest kind of blit is \w+\//);
    assert.match(await text("#traces"), /game: [^]*?lvgl takes [\d.]+ ms for \d+ of the 491 blits, which take us/);
    assert.match(await text("#loss-rows"), /RP2040/);
    assert((await page.locator("#loss-rows > table tbody tr").count()) <= 5, "a few losses show");

    const costs = async () => [await exactTime("STM32F407"), await numberIn("#verdict", /lerp takes ([\d.]+)/), await numberIn("#traces", /panel: ([\d.]+)/)];
    const usual = await costs();
    await enter({ width: "320", height: "240", mhz: "200" });
    const shares = (await costs()).map((cost, index) => cost / usual[index]);
    [168 / 800, 133 / 800, 133 / 200].forEach((share, index) => assert(Math.abs(shares[index] / share - 1) < 0.02, "each modelled time follows"));
    const shown = await text("#views");
    await page.click("nav a[href='#errors']");
    await assertIsInView(page, "nav");
    await page.reload();
    assert.equal(await text("#views"), shown, "the address keeps the choices");
    await page.goto("about:blank");
    await page.goBack();
    assert.equal(await text("#views"), shown, "Back keeps them");

    for (const width of ["0", "320.5"]) {
      await enter({ width });
      await assertIsInView(page, "#mistake");
      assert(!(await page.locator("#verdict").isVisible()), "no old figure stays");
    }
    await enter({ width: "128", height: "64" });
    assert((await exactTime("Zen 5")) > 0, "a small panel has a time");
    await enter({ width: "800", height: "480" });
    await choose("Zen 5");
    assert.match(await text("#techniques"), /no time for 800x480. A larger frame may not fit/);
    assert.match(await text("#ranking"), /too large to scale to/);
    await enter({ width: "640" });

    await choose("browser");
    const sentences = readFileSync(adviceFile, "utf8").split(/(?<=\.) /).filter((sentence) => !sentence.startsWith("It takes"));
    for (const sentence of sentences) assert((await text("#verdict")).includes(sentence), "both pages advise alike");

    for (const name of names) {
      await page.selectOption("[name=cpu]", name);
      assert((await text("#verdict")).startsWith(name));
      assert((await page.evaluate(() => document.documentElement.scrollHeight)) < 8000, `the page of ${name} is short`);
      await page.evaluate(() => document.querySelectorAll("details").forEach((details) => (details.open = true)));
      await assertNothingIsCutOff(page);
      await page.evaluate(() => document.querySelectorAll("details").forEach((details) => (details.open = false)));
    }

    await choose("Zen 5");
    await page.evaluate(() => document.querySelectorAll("details").forEach((details) => (details.open = true)));
    for (const [menu, choice] of [["backend", "scalar"], ["format", "xrgb8888"], ["mode", "into a third buffer"]]) {
      const before = await text("#cases");
      await page.selectOption(`[name=${menu}]`, choice);
      assert.notEqual(await text("#cases"), before, `the details follow the ${menu}`);
    }
    await page.evaluate(() => scrollBy(0, Number(document.getElementById("cpus")?.getBoundingClientRect().top) - 100));
    await choose("Zen 4");
    assert(Math.abs(Number((await page.locator("#cpus").boundingBox())?.y) - 100) < 3, "a choice leaves the section where it is");
  });
}
console.log("The report reads at each width.");
