// Linux, Chromium, and Windows under Wine, in one room.

import assert from "node:assert/strict";
import path from "node:path";
import { after, test } from "node:test";

import { call, close, open, withPage } from "./browser.js";
import { assertOneWorld, found, killAll, LOOPBACK, start, startProgram } from "./machines.js";
import { checkout, show, write } from "./support.js";

const TICKS = 5 * 60 * 60;
const KEYS = ["w", "a", "s", "d", "space"];

after(() => {
  killAll();
  return close();
});

/** An input file that changes a key every few ticks. */
function keys(name, seed) {
  const lines = [];
  for (let tick = 1; tick < TICKS; tick += 7) {
    seed = (seed * 48271) % 2147483647;
    lines.push(`${tick} ${seed % 2 ? "down" : "up"} ${KEYS[(seed >> 8) % KEYS.length]}`);
  }
  return write(name, lines.join("\n"));
}

test("three systems play the arena for five minutes, and end on one world", () => withPage({}, async (page) => {
  const flags = ["--headless", "--control", "--timeout-ms", "0"];
  const arena = path.join(checkout, "scripts/arena");
  const linux = start("run", arena, ...flags, "--host", ...LOOPBACK, "--players", "3", "--input", keys("linux.txt", 1));
  await linux.call("resume");
  const link = await linux.said("Join");
  const program = path.join(process.env.GAMEHOST_RUNTIMES, "windows/gamehost.exe");
  const bad = ["--lag", "150", "--jitter", "30", "--loss", "2"];
  const windows = startProgram("wine", program, "join", link, ...flags, ...bad, "--name", "Windows", "--input", keys("windows.txt", 2));
  await open(page, `${link}?control`);

  const tick = async () => (await linux.call("state", { fields: ["tick"] })).tick;
  for (let turn = 0, now = 0; now < TICKS; turn += 1) {
    const key = ["w", "a", "s", "d", "Space"][(turn * turn) % 7 % 5];
    await page.keyboard.down(key);
    const before = now;
    await found(async () => (now = await tick()) > before + 20);
    await page.keyboard.up(key);
  }
  show("together", await page.screenshot());
  await linux.call("pause");
  await assertOneWorld(() => linux.call("state"), () => call(page, "state"));
  await assertOneWorld(() => linux.call("state"), () => windows.call("state"));
  assert.deepEqual(await linux.call("eval", { code: "players.list()" }), [1, 2, 3]);
  // A room mends a difference, so one world at the end is not enough.
  assert.doesNotMatch(linux.stderr() + windows.stderr(), /parted|different worlds/);
}));
