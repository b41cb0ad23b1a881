// A game gives the desktop's worlds, pixels and errors.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import { button, call, canvasPicture, close, downloadBy, open, pack, packFile, withPage } from "./browser.js";
import { checkout, differing, folder, gamehost, GAMES, record, show, write } from "./support.js";

after(close);

for (const game of GAMES) {
  test(`a replay of ${game} gives Linux's worlds and pixels`, () => withPage({}, async (page) => {
    const { replay, world, picture } = record(game);
    await open(page, `${packFile(path.join(checkout, game))}?control&replay=../${replay}`);
    const last = Number(/"end":\{"tick":(\d+)/.exec(fs.readFileSync(path.join(folder, replay), "utf8"))[1]);
    // Stepping compares each of the replay's checks, and its last step would end the run.
    await call(page, "step", { ticks: last - 1 });
    assert.deepEqual((await call(page, "seek", { tick: last })).world, world);
    const captured = await page.evaluate(async () => {
      const written = new Promise((resolve) => window.gamehost.addEventListener("file", resolve));
      await window.gamehost.call("capture", { path: "last.png" });
      return new Uint8Array(await (await written).detail.arrayBuffer()).join();
    });
    assert.equal(differing(captured.split(",").map(Number), picture), 0);
  }));
}

test("a replay that does not match ends with status 1", () => withPage({}, async (page) => {
  const { replay } = record("web/tests/games/chaos.lua");
  write("forged.replay", fs.readFileSync(path.join(folder, replay), "utf8").replace('"seed":7', '"seed":8'));
  await page.goto(`${packFile(path.join(checkout, "web/tests/games/chaos.lua"))}?control&replay=../forged.replay`);
  await page.getByRole("alert").getByText("tick 0").waitFor();
}));

const IDLE = { lua: "function init() return {} end function tick(w) return w end function draw() end", rhai: "fn init() { #{} } fn tick(w) { w } fn draw() {}" };
for (const [language, what, handler, words] of [
  ["lua", "an error", "function on_key(w) error('boom') end", "boom"],
  ["lua", "an endless loop", "function on_key(w) while true do pcall(function() while true do end end) end end", "2000 ms"],
  ["lua", "endless recursion", "local function f() return 1 + f() end function on_key(w) return f() end", "main.lua:2"],
  ["lua", "recursion through a built-in", "local function f() return (string.gsub('a', '.', f)) end function on_key(w) return f() end", "main.lua:2"],
  ["lua", "endless memory", "function on_key(w) local all = {} while true do all[#all + 1] = buffer.create(2 ^ 26) end end", "limit"],
  ["rhai", "an error", 'fn on_key(w, key) { throw "boom"; }', "boom"],
  ["rhai", "an endless loop", "fn on_key(w, key) { loop {} }", "2000 ms"],
  ["rhai", "endless recursion", "fn f(n) { if n > 0 { for i in 0..1 { return 1 + f(n + 1); } } } fn on_key(w, key) { f(1) }", "depth"],
  ["rhai", "recursion through a built-in", "fn f(n) { [n].map(|m| f(m + 1)) } fn on_key(w, key) { f(1) }", "depth"],
  ["rhai", "endless nesting", "fn on_key(w, key) { let a = []; loop { let b = []; b.push(take(a)); a = take(b); } }", "depth"],
]) {
  test(`${what} in ${language} shows its screen, and its replay plays on the desktop`, () => withPage({}, async (page) => {
    await open(page, packFile(write(`${language}-${what}/main.${language}`, `${IDLE[language]}\n${handler}`)));
    const before = await canvasPicture(page);
    await page.keyboard.press("KeyA");
    const { name, bytes } = await downloadBy(page, page.getByRole("link", { name: "replay" }));
    assert.ok(page.lines.some((line) => line.includes(words) && line.startsWith(`main.${language}`)), page.lines.join("\n"));
    assert.ok(differing(before, await canvasPicture(page)) > 10_000);
    show("error", await page.screenshot());
    const replay = write(`${language}-${what}/${name}`, bytes);
    // On a slow machine, the clock could stop the script before the limit under test does.
    const untimed = what === "an endless loop" ? [] : ["--timeout-ms", "0"];
    assert.throws(() => gamehost("replay", replay, "--headless", ...untimed), (error) => error.status === 1 && error.stderr.includes(words));
  }));
}

test("code that fills the browser's own stack ends the game in plain words, and it plays again", () => withPage({}, async (page) => {
  const deep = `${"if n > 0 { ".repeat(40)}return 1 + f(n + 1);${" }".repeat(40)}`;
  await open(page, `${pack("main.rhai", `${IDLE.rhai} fn f(n) { ${deep} }`)}?control`);
  // Some browsers have room for all that our limits allow, so the call is made from near the end of the stack.
  await page.evaluate(() => {
    let spare = 2000;
    const dive = () => {
      try {
        dive();
      } catch (error) {
        if (spare-- > 0) throw error;
        window.gamehost.call("eval", { code: "f(1)" }).catch(() => undefined);
      }
    };
    dive();
  });
  await page.getByRole("alert").getByText("nested too deeply for this browser").waitFor();
  await button(page, "Play again").click();
  await page.locator("#cover").waitFor({ state: "hidden" });
}));
