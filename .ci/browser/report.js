// @ts-check
// Reads a report at three widths: node report.js PAGE.html ADVICE.txt. It leaves a picture of each beside the page.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { DESKTOP, PHONE, TABLET, assertIsInView, assertNothingIsCutOff, withPage } from "./browser.js";

const [file, adviceFile] = process.argv.slice(2);
for (const viewport of [DESKTOP, TABLET, PHONE]) {
  await withPage(file, viewport, async (page) => {
    await page.screenshot({ path: `${file}-${viewport.width}.png`, fullPage: true });
    const names = await page.locator("[name=cpu] option").allTextContents();
    for (const [column, words] of [["use", /^lerp$/], ["ms", /^\d/], ["error", /^0.50$/]]) {
      const cell = `#answers td[data-name=${column}] >> nth=2`;
      await assertIsInView(page, cell);
      assert.match(await page.locator(cell).innerText(), /** @type {RegExp} */ (words));
    }
    assert((await page.locator("#answers").innerText()).includes(`On ${await page.inputValue("[name=cpu]")}, the exact`));
    assert.match(await page.locator("#techniques").innerText(), /in place[^]*dim/, "the first chart is the headline's");
    await page.selectOption("[name=mode]", "into a third buffer");

    const timeOn = async (/** @type {string} */ cpu) => parseFloat(await page.locator("#answers tr", { hasText: cpu }).locator("[data-name=ms]").innerText());
    // In Firefox, the driver's `fill` adds to a number and does not replace it.
    const enter = async (/** @type {string} */ field, /** @type {string} */ value) => {
      await page.press(`[name=${field}]`, "Control+a");
      await page.keyboard.type(value);
    };
    const usual = await timeOn("STM32F407");
    for (const [field, value] of [["width", "320"], ["height", "240"], ["mhz", "84"]]) await enter(field, value);
    assert(Math.abs((await timeOn("STM32F407")) / usual - 0.5) < 0.01, "the fields scale a core's time");
    await enter("width", "5000");
    assert(Number.isNaN(await timeOn("Zen 4")), "a larger frame that was not measured is blank");
    await page.reload();
    const heights = await page.locator("#answers tbody tr", { hasText: "MHz" }).evaluateAll((rows) => rows.map((row) => row.clientHeight));
    assert(heights.length > 0 && Math.max(...heights) < 34, "a CPU takes one line");
    assert.match(await page.locator("#counts").innerText(), /Cortex-M4/);

    await page.selectOption("[name=cpu]", names.find((name) => name.includes("browser")) ?? "");
    assert((await page.locator("#verdict").innerText()).includes(readFileSync(adviceFile, "utf8")), "both pages advise alike");
    await page.selectOption("[name=cpu]", names[0]);

    const scales = await page.locator("#techniques td:nth-child(2) .meter").evaluateAll((meters) =>
      meters.map((meter) => parseFloat(/** @type {HTMLElement} */ (meter.querySelector(".fill")).style.width) / Number(meter.textContent)),
    );
    assert(Math.max(...scales) / Math.min(...scales) < 1.05, "blends and fades have one scale");

    await page.evaluate(() => document.querySelectorAll("details").forEach((details) => (details.open = true)));
    for (const name of names) {
      await page.selectOption("[name=cpu]", name);
      assert((await page.locator("#verdict").innerText()).startsWith(name));
      assert.match(await page.locator("#techniques").innerText(), /halve[^]*step-down/);
      await assertNothingIsCutOff(page);
    }
    await page.selectOption("[name=cpu]", names[0]);
    for (const [menu, choice] of [["backend", "scalar"], ["format", "xrgb8888"], ["mode", "in place"]]) {
      const before = await page.locator("#cases").innerText();
      await page.selectOption(`[name=${menu}]`, choice);
      assert.notEqual(await page.locator("#cases").innerText(), before, `the views follow the ${menu}`);
      await assertNothingIsCutOff(page);
    }
    await page.evaluate(() => scrollBy(0, Number(document.getElementById("across")?.getBoundingClientRect().top) - 200));
    await page.selectOption("[name=format]", "rgb565");
    await page.selectOption("[name=cpu]", names[1]);
    assert(Math.abs(Number((await page.locator("#across").boundingBox())?.y) - 200) < 3, "a picker leaves the chart where it is");

    const shown = await page.locator("#techniques").innerText();
    await page.click("nav a[href='#errors']");
    await page.reload();
    assert.equal(await page.inputValue("[name=cpu]"), names[1], "a link to a section keeps the choice");
    await page.goto("about:blank");
    await page.goBack();
    assert.equal(await page.inputValue("[name=cpu]"), names[1]);
    assert.equal(await page.locator("#techniques").innerText(), shown, "Back keeps the choice");
    assert.match(String(await page.locator("#losses").textContent()), /libyuv[^]*lvgl/);

    await page.locator("#machine").scrollIntoViewIfNeeded();
    const menu = await page.locator("#menu").boundingBox();
    assert(menu && menu.y >= 0 && menu.y < viewport.height, "the menu stays in reach");
  });
}
console.log("The report reads at each width.");
