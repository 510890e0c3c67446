// @ts-check
// Reads a report at both widths: node report.js PAGE.html. It leaves a picture of each beside the page.
import assert from "node:assert/strict";
import { DESKTOP, PHONE, assertNothingIsCutOff, withPage } from "./chromium.js";

const file = process.argv[2];
for (const viewport of [DESKTOP, PHONE]) {
  await withPage(file, viewport, async (page) => {
    await page.screenshot({ path: `${file}-${viewport.width}.png`, fullPage: true });
    const names = await page.locator("#answers .who").allTextContents();
    const third = await page.locator("#answers .answer:not(.heading)").nth(2).boundingBox();
    assert(third && third.y + third.height <= viewport.height, "three CPUs fit the first screen");
    assert.match(await page.locator("#counts").innerText(), /Cortex-M4/);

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
    await page.locator("#machine").scrollIntoViewIfNeeded();
    const menu = await page.locator("#menu").boundingBox();
    assert(menu && menu.y >= 0 && menu.y < viewport.height, "the menu stays in reach");
  });
}
console.log("The report reads at both widths.");
