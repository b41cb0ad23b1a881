// One game made in the playground, in every browser.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import { unzipSync } from "fflate";

import { BROWSER, button, close, downloadBy, until, withPage } from "./browser.js";
import { hasColor, HOME, LAPTOP, running, saved, unpack } from "./playground.js";
import { folder, gamehost, show } from "./support.js";

after(close);

test("a project is made, drawn in, tested, kept, exported and sent", () => withPage(LAPTOP, async (page) => {
  const click = (name) => button(page, name).click();
  const inGame = (color) => until(page, async () => hasColor(await page.screenshot({ style: ".middle, .files { visibility: hidden }" }), color));
  await page.goto(HOME);
  await running(page);
  await click("Projects");
  await click("New project");
  await click("Make it");
  await page.locator("h1").getByText("My game").waitFor();
  await click("New file");
  await click("Picture");
  await click("Make it");
  await click("Fill");
  await click("#7c4dff");
  await page.locator(".pixels canvas").click();
  await click("main.lua");
  await page.locator(".cm-content .cm-line").getByText("config").click();
  await page.keyboard.press("Control+End");
  await page.keyboard.type('function draw() gfx.sprite("hero.png", 9, 9, { scale = 9 }) end');
  await inGame(0x7c4dff);
  await saved(page);
  await page.reload();
  await inGame(0x7c4dff);

  await page.getByRole("tab", { name: "Tests" }).click();
  await click("Add a test");
  await click("Run tests");
  await until(page, async () => (await page.evaluate(() => document.getElementById("test-summary").textContent)) === "1 passed, 0 failed");
  await click("hero.png");
  show(`playground-${BROWSER}`, await page.screenshot());

  const project = unpack("my-game", unzipSync((await downloadBy(page, button(page, "Download"))).bytes));
  gamehost("pack", project, "--target", "web", "-o", "packed.zip");
  await click("Share");
  assert.ok((await downloadBy(page, button(page, "Export"))).bytes.equals(fs.readFileSync(path.join(folder, "packed.zip"))));
  await page.goto(await page.locator("dialog input[readonly]").inputValue());
  await click("Play");
  await inGame(0x7c4dff);
}));
