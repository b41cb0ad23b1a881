// Chromium, and a static server with no special headers or types.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";

import { chromium } from "playwright-core";

import { folder, gamehost, write } from "./support.js";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

function serve(request, response) {
  const name = decodeURIComponent(new URL(request.url, "http://localhost").pathname).replace(/\/$/, "/index.html");
  fs.readFile(path.join(folder, name), (error, bytes) => {
    response.writeHead(error ? 404 : 200, { "content-type": TYPES[path.extname(name)] ?? "application/octet-stream" }).end(bytes);
  });
}

const servers = [http.createServer(serve), http.createServer(serve)];
await Promise.all(servers.map((server) => new Promise((resolve) => server.listen(0, "127.0.0.1", resolve))));
/** The second is another origin of the same site, as Playwright's Chromium denies all storage to another site's iframe. */
export const [site, otherOrigin] = servers.map((server) => `http://127.0.0.1:${server.address().port}`);

/** A name for 127.0.0.1 that the browser does not take to be secure. */
export const INSECURE_HOST = "lan.test";

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  args: ["--enable-unsafe-swiftshader", "--autoplay-policy=document-user-activation-required", `--host-resolver-rules=MAP ${INSECURE_HOST} 127.0.0.1`],
});

export async function close() {
  await browser.close();
  for (const server of servers) server.close();
}

/** A page with storage of its own. `page.lines` is its console, and an uncaught error in any tab fails `work`. */
export async function withPage(options, work) {
  const context = await browser.newContext({ viewport: { width: 640, height: 480 }, ...options });
  context.setDefaultTimeout(60_000);
  const errors = [];
  context.on("page", (tab) => {
    tab.lines = [];
    tab.on("console", (message) => tab.lines.push(message.text()));
    tab.on("pageerror", (error) => errors.push(error));
  });
  const page = await context.newPage();
  try {
    await work(page);
    if (errors.length > 0) throw errors[0];
  } catch (error) {
    console.error(page.lines.slice(-10).map((line) => line.slice(0, 500)), errors);
    throw error;
  } finally {
    await context.close();
  }
}

let packs = 0;

/** Packs a game's file, and gives its page's address. */
export function packFile(game) {
  const name = `page-${++packs}`;
  gamehost("pack", game, "--target", "web", "-o", name);
  return `${site}/${name}/`;
}

export function pack(main, source) {
  return packFile(write(`game-${packs}/${main}`, source));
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

export const button = (page, name) => page.getByRole("button", { name, exact: true });

/** The file that a click on `target` downloads. */
export async function downloadBy(page, target) {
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
