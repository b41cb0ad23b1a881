// The playground, in Chromium.

import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";

import { unzipSync } from "fflate";

import { close, frames, site, until, withPage } from "./browser.js";
import { LAPTOP, open, prints, replaceCode, tick } from "./playground.js";
import { gamehost, show, write } from "./support.js";

after(close);

for (const [language, edited, broken, typed, offered] of [
  [
    "lua",
    "function init() return { x = -1 } end function draw() end\nfunction tick(w) print('<b>kept</b> ' .. w.dy ^ 2) return w end",
    "function init() return {} end function draw() end\n\nfunction tick(w) return w.nothing.x end",
    "\ngfx.cir",
    "gfx.circle",
  ],
  [
    "rhai",
    "fn init() { #{ x: -1 } } fn draw() {}\nfn tick(w) { print(`<b>kept</b> ${w.dy * w.dy}`); w }",
    "fn init() { #{} } fn draw() {}\n\nfn tick(w) { let = 1; }",
    "\ngfx::cir",
    "gfx::circle",
  ],
]) {
  test(`an edit in ${language} keeps the world, survives a refresh, and has its errors marked`, () => withPage(LAPTOP, async (page) => {
    await open(page, `#scripts/bouncing_ball.${language}`);
    show(`playground-${language}`, await page.screenshot());
    await replaceCode(page, edited);
    // Only the ball's `init` gives a `dy`.
    await prints(page).getByText("<b>kept</b> 48400").first().waitFor();

    await replaceCode(page, broken);
    await page.locator("#problem").getByText(`bouncing_ball.${language}:3:`).waitFor();
    assert.equal(await page.locator(".cm-line:has(.cm-lintRange-error)").textContent(), broken.split("\n")[2]);
    await page.keyboard.type(typed);
    await page.getByRole("option", { name: offered }).first().waitFor();
    show(`playground-error-${language}`, await page.screenshot());
    await page.keyboard.press("Tab");
    assert.equal((await page.locator(".cm-line").last().textContent()).trim(), offered);

    await replaceCode(page, edited);
    await page.locator("#problem").waitFor({ state: "hidden" });
    await page.goto(`${site}/playground/`);
    await page.locator(".cm-content").getByText("kept").waitFor();
  }));
}

for (const [language, code] of [
  [
    "lua",
    "function init() return { gold = 80 } end\nfunction tick(w) print('ready')\n  return { gold = w.gold + 1 }\nend\nfunction draw()\n  gfx.rect(0, 0, 999, 999, 0x336699)\nend",
  ],
  ["rhai", "fn init() { #{ gold: 80 } }\nfn tick(w) { print(`ready`);\n  #{ gold: w.gold + 1 }\n}\nfn draw() {\n  gfx::rect(0, 0, 999, 999, 0x336699);\n}"],
]) {
  test(`the editor goes to the ${language} line that drew a pixel, or that made a value`, () => withPage(LAPTOP, async (page) => {
    await open(page, `#scripts/bouncing_ball.${language}`);
    await replaceCode(page, code);
    await prints(page).getByText("ready").first().waitFor();
    await frames(page, 5);
    await page.getByRole("button", { name: "Pause", exact: true }).click();
    const line = page.locator(".cm-activeLine");
    await page.locator("canvas").first().click({ position: { x: 100, y: 100 } });
    await line.getByText("rect").waitFor();
    await page.keyboard.press("F2");
    await frames(page, 2);
    await page.keyboard.type("why world.gold\n");
    await until(page, async () => (await line.textContent()).includes("w.gold + 1"));
    show(`playground-why-${language}`, await page.screenshot());
  }));
}

test("the timeline pauses, seeks and plays on", () => withPage({ viewport: { width: 820, height: 1180 } }, async (page) => {
  await open(page, "#scripts/platformer/main.lua");
  await until(page, async () => (await tick(page)) > 30);
  show("playground-tablet", await page.screenshot());
  await page.getByRole("slider").fill("12");
  await page.getByRole("button", { name: "One tick back" }).click();
  await frames(page, 5);
  assert.equal(await tick(page), 11);
  show("playground-paused", await page.screenshot());
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await until(page, async () => (await tick(page)) > 11);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 820);
}));

test("a link holds the code, and a download plays on the desktop", async () => {
  let link;
  await withPage(LAPTOP, async (page) => {
    await open(page, "#examples/modules.lua");
    await replaceCode(page, "require('lib.bubbles') function init() print('é', assets.image_size('assets/hero.png').y > 0) return {} end function tick(w) return w end function draw() end");
    await page.getByRole("button", { name: "Copy link" }).click();
    await page.getByText("Copied").waitFor();
    link = await page.evaluate(() => navigator.clipboard.readText());
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: "Download" }).click()]);
    for (const [name, bytes] of Object.entries(unzipSync(fs.readFileSync(await download.path())))) write(`project/${name}`, bytes);
    assert.match(gamehost("run", "project/modules.lua", "--headless", "--ticks", "1"), /é\strue/);
  });
  await withPage(LAPTOP, async (page) => {
    await open(page, new URL(link).hash);
    await prints(page).getByText(/é\strue/).waitFor();
    await page.goto(link.slice(0, -20));
    await page.getByText("That link cannot be opened").waitFor();
  });
});

test("every game and example runs", () => withPage({ viewport: { width: 700, height: 400 } }, async (page) => {
  await open(page, "#examples/timers.lua");
  const origins = await page.locator("optgroup option").evaluateAll((options) => options.map((option) => option.value));
  assert.ok(origins.length > 50);
  for (const origin of origins) {
    const before = await page.locator("canvas").elementHandle();
    await page.getByRole("combobox").selectOption(origin);
    await page.waitForFunction((canvas) => !canvas.isConnected, before);
    await until(page, async () => (await tick(page)) > 2 || (await page.locator("#problem").isVisible()));
    assert.deepEqual(await page.locator("#prints .say").allTextContents(), [], origin);
  }
}));
