// The browser under test, and what its tests share. It is Chromium, unless GAMEHOST_BROWSER is "firefox" or "webkit".
// Those two run the files named *.any.test.js, whose pages have only what `webdriver.js` gives.

import fs from "node:fs";

import { closeSite } from "./site.js";

export { INSECURE_HOST, otherOrigin, otherSite, pack, packFile, site } from "./site.js";

export const BROWSER = process.env.GAMEHOST_BROWSER ?? "chromium";
const driver = await import(BROWSER === "chromium" ? "./chromium.js" : "./webdriver.js");

export async function close() {
  await driver.close();
  closeSite();
}

/** A page with storage of its own. `page.lines` is its console, and an uncaught error in any tab fails `work`. */
export async function withPage(options, work) {
  const errors = [];
  const { page, leave } = await driver.newPage({ viewport: { width: 640, height: 480 }, ...options }, errors);
  try {
    await work(page);
    if (errors.length > 0) throw errors[0];
  } catch (error) {
    console.error(page.lines.slice(-10).map((line) => line.slice(0, 500)), errors);
    throw error;
  } finally {
    await leave();
  }
}

export async function open(page, address) {
  await page.goto(address);
  if (!address.includes("control")) await page.getByRole("button", { name: "Play" }).click();
  await page.waitForFunction(() => window.gamehost);
}

export function call(page, method, params) {
  return page.evaluate(([method, params]) => window.gamehost.call(method, params), [method, params]);
}

/** Waits until the page has seen its input, and shown what has changed. */
export function frames(page, count = 2) {
  return page.evaluate(async (count) => {
    for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
  }, count);
}

/** Under `?control`: takes steps with the input so far, and gives the world. */
export async function step(page, ticks = 1) {
  await frames(page);
  return (await call(page, "step", { ticks })).world;
}

/** What the game shows, without the page's buttons. */
export async function canvasPicture(page) {
  await frames(page);
  return page.screenshot({ style: "button, a { visibility: hidden }" });
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });

/** The file that a click on `target` downloads. */
export async function downloadBy(page, target) {
  if (BROWSER !== "chromium") return page.downloadBy(target);
  const [download] = await Promise.all([page.waitForEvent("download"), target.click()]);
  return { name: download.suggestedFilename(), bytes: fs.readFileSync(await download.path()) };
}

/** Uses up what is left of localStorage, as another game on the site might. */
export function fillStorage(page) {
  return page.evaluate(() => {
    for (let [size, text] = [1 << 23, ""]; size > 0; size >>= 1) {
      try {
        localStorage.setItem("filler", text + "x".repeat(size));
        text += "x".repeat(size);
      } catch {
        // A smaller piece may fit.
      }
    }
  });
}

/** For `addInitScript`. */
export function turnStorageOff() {
  for (const name of ["localStorage", "indexedDB"]) {
    Object.defineProperty(window, name, { get() { throw new DOMException("not allowed", "SecurityError"); } });
  }
}

/** For `withPage`. Chromium cannot forget as Safari does, so a test does that for it. */
export const SAFARI = { userAgent: "Mozilla/5.0 (iPhone; CPU iPhone OS 18_6 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.6 Mobile/15E148 Safari/604.1" };
export const PHONE = { viewport: { width: 390, height: 664 }, hasTouch: true };

export async function until(page, probe) {
  const deadline = Date.now() + 60_000;
  while (!(await probe())) {
    if (Date.now() > deadline) throw new Error(`gave up waiting for ${probe}`);
    await frames(page, 1);
  }
}
