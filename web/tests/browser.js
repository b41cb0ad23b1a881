// Chromium, and a static server with no special headers or types.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";

import { chromium } from "playwright-core";

import { folder, gamehost, write } from "./support.js";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

const server = http.createServer((request, response) => {
  const name = decodeURIComponent(new URL(request.url, "http://localhost").pathname).replace(/\/$/, "/index.html");
  fs.readFile(path.join(folder, name), (error, bytes) => {
    response.writeHead(error ? 404 : 200, { "content-type": TYPES[path.extname(name)] ?? "application/octet-stream" }).end(bytes);
  });
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
export const site = `http://127.0.0.1:${server.address().port}`;

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  args: ["--enable-unsafe-swiftshader", "--autoplay-policy=document-user-activation-required"],
});

export async function close() {
  await browser.close();
  server.close();
}

/** A page with storage of its own. `page.lines` is its console, and an uncaught error fails `work`. */
export async function withPage(options, work) {
  const context = await browser.newContext({ viewport: { width: 640, height: 480 }, ...options });
  context.setDefaultTimeout(60_000);
  const [page, errors] = [await context.newPage(), []];
  page.lines = [];
  page.on("console", (message) => page.lines.push(message.text()));
  page.on("pageerror", (error) => errors.push(error));
  try {
    await work(page);
    if (errors.length > 0) throw errors[0];
  } catch (error) {
    console.error(page.lines.slice(-10), errors);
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

export async function until(page, probe) {
  const deadline = Date.now() + 60_000;
  while (!(await probe())) {
    if (Date.now() > deadline) throw new Error(`gave up waiting for ${probe}`);
    await frames(page, 1);
  }
}
