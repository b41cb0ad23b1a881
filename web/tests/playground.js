// Builds the playground, and works it.

import { execFileSync } from "node:child_process";
import path from "node:path";

import { site, until } from "./browser.js";
import { checkout, folder } from "./support.js";

execFileSync(path.join(checkout, "tools/playground"), [process.env.GAMEHOST_RUNTIMES, path.join(folder, "playground")]);

export const LAPTOP = { viewport: { width: 1366, height: 768 }, permissions: ["clipboard-read", "clipboard-write"] };
export const tick = async (page) => Number(await page.locator("#tick").textContent());
export const prints = (page) => page.getByRole("log");

export async function open(page, fragment = "") {
  await page.goto(`${site}/playground/${fragment}`);
  await until(page, async () => (await tick(page)) > 0);
}

export async function replaceCode(page, code) {
  await page.locator(".cm-content").click();
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(code);
}
