// Builds the playground, once for all of the tests' files, and works it.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

import { deflateSync, strFromU8, strToU8, unzipSync } from "fflate";
import { PNG } from "pngjs";

import { button, downloadBy, site, until } from "./browser.js";
import { checkout, folder, write } from "./support.js";

const built = path.join(process.env.GAMEHOST_RUNTIMES, "site");
if (!fs.existsSync(path.join(built, "offline.js"))) execFileSync(path.join(checkout, "tools/playground"), [process.env.GAMEHOST_RUNTIMES, built]);
fs.symlinkSync(built, path.join(folder, "playground"));

export const HOME = `${site}/playground/`;
/** Only the test of working offline waits for all of the files to be kept. */
export const LAPTOP = { viewport: { width: 1366, height: 768 }, permissions: ["clipboard-read", "clipboard-write"], serviceWorkers: "block" };
export const PHONE = { ...LAPTOP, viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };

export const tick = async (page) => Number(await page.locator("#tick").textContent());
export const prints = (page) => page.getByRole("log");
export const shows = (page, words) => page.locator(".cm-content").getByText(words).first().waitFor();
export const saved = (page) => page.locator("#keeping").getByText("Saved in this browser").waitFor();
export const question = (page) => page.locator("dialog.question");
export const file = (page, name) => page.locator(".files").getByRole("button", { name, exact: true });
export const linkTo = (project, kind = "code") => `#${kind}=${Buffer.from(deflateSync(strToU8(JSON.stringify(project)))).toString("base64url")}`;

/** A link to these files, each given as text or bytes. */
export function linkOf(files, name = "Sent", kind = "code") {
  const entry = ([path, content]) => (typeof content === "string" ? { path, text: content } : { path, base64: Buffer.from(content).toString("base64") });
  return linkTo({ version: 2, name, files: Object.entries(files).map(entry) }, kind);
}

export const running = (page) => until(page, async () => (await tick(page)) > 0);

export async function open(page, fragment = "") {
  // A new fragment leaves the last project showing for a moment.
  if (page.url().startsWith(HOME)) await page.evaluate(() => document.querySelector(".editing")?.classList.add("left"));
  await page.goto(HOME + fragment);
  await page.locator(".editing:not(.left)").waitFor();
  await running(page);
}

export async function replaceCode(page, code) {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(code);
}

export async function typeAt(page, place, text) {
  await page.locator(".cm-content").focus();
  await page.keyboard.press(`Control+${place}`);
  await page.keyboard.insertText(text);
}

export async function answer(page, text, yes) {
  await question(page).getByRole("textbox").fill(text);
  await button(question(page), yes).click();
}

export async function newFile(page, name, text) {
  await button(page, "New file").click();
  await answer(page, name, "Make it");
  await page.getByRole("heading", { name, exact: true }).waitFor();
  if (text !== undefined) await replaceCode(page, text);
}

export async function newProject(page, name, language = "Lua") {
  await button(page, "Projects").click();
  await button(page, language).click();
  await button(page, "New project").click();
  await answer(page, name, "Make it");
  await page.getByRole("heading", { name, level: 1 }).waitFor();
  await running(page);
}

/** By the button's chooser. Each is a name and its bytes. */
export async function choose(page, label, files) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, label).click()]);
  await chooser.setFiles(typeof files === "string" ? files : Object.entries(files).map(([name, bytes]) => ({ name, mimeType: "", buffer: Buffer.from(bytes) })));
}

/** Real files or folders, as from a file manager. */
export async function drop(page, ...files) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) await session.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
}

export async function downloaded(page, target = button(page.locator("header"), "Download")) {
  return unzipSync((await downloadBy(page, target)).bytes);
}

export async function scripts(page, target) {
  const files = Object.entries(await downloaded(page, target));
  return Object.fromEntries(files.filter(([name]) => /\.(lua|rhai)$/.test(name)).map(([name, bytes]) => [name, strFromU8(bytes)]));
}

/** Gives the folder's path. */
export function unpack(name, files) {
  for (const [file, bytes] of Object.entries(files)) write(`${name}/${file}`, bytes);
  return path.join(folder, name);
}

export function plainPng(width, height, rgba) {
  const png = new PNG({ width, height });
  for (let at = 0; at < png.data.length; at += 4) png.data.set(rgba, at);
  return PNG.sync.write(png);
}

/** Whether a screenshot has a pixel of just this colour. */
export function hasColor(picture, color) {
  const { data } = PNG.sync.read(Buffer.from(picture));
  for (let at = 0; at < data.length; at += 4) if (data.readUIntBE(at, 3) === color) return true;
  return false;
}

export const gameShows = (page, color, selector = ".game-pane canvas") => until(page, async () => hasColor(await page.locator(selector).screenshot(), color));

/** In the pixel editor, through these pixels. */
export async function stroke(page, points, beforeLifting = () => undefined) {
  const canvas = page.locator(".pixels canvas");
  const [box, side] = [await canvas.boundingBox(), await canvas.evaluate(({ width }) => width)];
  const at = ([x, y]) => [box.x + ((x + 0.5) * box.width) / side, box.y + ((y + 0.5) * box.width) / side];
  await page.mouse.move(...at(points[0]));
  await page.mouse.down();
  for (const point of points.slice(1)) await page.mouse.move(...at(point));
  await beforeLifting();
  await page.mouse.up();
}
