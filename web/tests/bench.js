// The web's figures in `docs/performance.md`.

import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";

import { close, open, packFile, withPage } from "./browser.js";
import { checkout, folder, gamehost, write } from "./support.js";

const [ROUNDS, STEPS] = [7, 300];
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
const verdict = (isMet) => (isMet ? "met" : "MISSED");

function pageBytes(game) {
  const page = path.join(folder, new URL(packFile(game)).pathname);
  return fs.readdirSync(page).reduce((sum, name) => sum + gzipSync(fs.readFileSync(path.join(page, name))).length, 0);
}

for (const language of ["lua", "rhai"]) {
  const ball = fs.readFileSync(path.join(checkout, `scripts/bouncing_ball.${language}`));
  const bytes = pageBytes(write(`${language}/main.${language}`, ball));
  const full = pageBytes(write(`full-${language}/main.${language}`, `${ball}${language === "lua" ? "--" : "//"} shader`));
  console.log(`the ball's page in ${language}, gzipped: ${(bytes / 1e6).toFixed(2)} MB, target 2 MB ${verdict(bytes <= 2e6)}`);
  console.log(`  with the larger runtime: ${(full / 1e6).toFixed(2)} MB`);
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
