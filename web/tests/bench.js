// The web's figures in `docs/performance.md`.

import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { gzipSync } from "node:zlib";

import { close, frames, open, packFile, withPage } from "./browser.js";
import { checkout, folder, gamehost, write } from "./support.js";

const [ROUNDS, STEPS] = [7, 300];
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
const verdict = (isMet) => (isMet ? "met" : "MISSED");

const pageOf = (game) => path.join(folder, new URL(packFile(game)).pathname);
const gzipped = (page) => new Map(fs.readdirSync(page).map((name) => [name, gzipSync(fs.readFileSync(path.join(page, name)))]));

function sizeRow(what, files, target) {
  const size = [...files.values()].reduce((sum, bytes) => sum + bytes.length, 0) / 1e6;
  console.log(`${what}, gzipped: ${size.toFixed(2)} MB${target ? `, target ${target} MB ${verdict(size <= target)}` : ""}`);
}

const balls = {};
for (const language of ["lua", "rhai"]) {
  const ball = fs.readFileSync(path.join(checkout, `scripts/bouncing_ball.${language}`));
  balls[language] = gzipped(pageOf(write(`${language}/main.${language}`, ball)));
  sizeRow(`the ball's page in ${language}`, balls[language], 1.5);
  write(`full-${language}/unused.glsl`, "");
  sizeRow("  with the full runtime", gzipped(pageOf(write(`full-${language}/main.${language}`, ball))));
}
const slingshot = gzipped(pageOf(path.join(checkout, "scripts/slingshot")));
slingshot.delete("game.pack");
sizeRow("the slingshot's page without its own files", slingshot, 2.3);

/** From asking for the page to its first frame, with nothing cached, at 9 Mbit/s and a round trip of 170 ms. */
async function firstFrameSeconds(files) {
  const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
  const server = http.createServer((request, response) => {
    const name = new URL(request.url, "http://localhost").pathname.slice(1) || "index.html";
    if (!files.has(name)) return response.writeHead(404).end();
    response.writeHead(200, { "content-encoding": "gzip", "content-type": types[path.extname(name)] ?? "application/octet-stream" });
    response.end(files.get(name));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  let seconds;
  await withPage({}, async (page) => {
    const session = await page.context().newCDPSession(page);
    await session.send("Network.emulateNetworkConditions", { offline: false, latency: 170, downloadThroughput: 9e6 / 8, uploadThroughput: 1.5e6 / 8 });
    await open(page, `http://127.0.0.1:${server.address().port}/?control`);
    await frames(page, 1);
    seconds = (await page.evaluate(() => performance.now())) / 1000;
  });
  server.close();
  return seconds;
}

// GAMEHOST_BASELINE_PAGE names the Lua ball's page, as another build packed it.
const pages = [balls.lua, ...(process.env.GAMEHOST_BASELINE_PAGE ? [gzipped(process.env.GAMEHOST_BASELINE_PAGE)] : [])];
const waits = pages.map(() => []);
for (let round = 1; round <= ROUNDS; round++) {
  for (const [place, files] of pages.entries()) waits[place].push(await firstFrameSeconds(files));
}
const [wait, baselineWait] = waits.map(median);
console.log(`the ball's first frame on 4G: ${wait.toFixed(2)} s`);
if (baselineWait) {
  const ratio = wait / baselineWait;
  console.log(`  against the baseline's ${baselineWait.toFixed(2)} s = ${ratio.toFixed(2)}x, target 0.7x ${verdict(ratio <= 0.7)}`);
}

// Seeking into the future runs steps and draws nothing. The desktop's start is measured alone, and taken away.
write("balls/sprite.png", fs.readFileSync(path.join(checkout, "benches/scenes/sprite.png")));
const scene = fs.readFileSync(path.join(checkout, "benches/scenes/balls.lua"), "utf8");
const game = write("balls/main.lua", `${scene}\nfunction draw() end`);
const timed = (ticks) => {
  const start = performance.now();
  gamehost("run", game, "--headless", "--ticks", String(ticks));
  return performance.now() - start;
};
await withPage({}, async (page) => {
  await open(page, `${packFile(game)}?control`);
  const [web, desktop] = [[], []];
  for (let round = 1; round <= ROUNDS; round++) {
    web.push(await page.evaluate(async ([tick, steps]) => {
      const timed = async (method, params) => {
        const start = performance.now();
        await window.gamehost.call(method, params);
        return performance.now() - start;
      };
      return ((await timed("seek", { tick })) - (await timed("state"))) / steps;
    }, [round * STEPS, STEPS]));
    desktop.push((timed(STEPS + 20) - timed(20)) / STEPS);
  }
  const ratio = median(web) / median(desktop);
  const times = `${median(web).toFixed(2)} ms against ${median(desktop).toFixed(2)} ms`;
  console.log(`a step of 10,000 entities, against the desktop: ${times} = ${ratio.toFixed(2)}x, target 3x ${verdict(ratio <= 3)}`);
});
await close();
