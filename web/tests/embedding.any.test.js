// A page that loads badly, and one in an iframe of another site, as on itch.io.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { button, close, frames, open, otherOrigin, otherSite, pack, packFile, site, turnStorageOff, withPage } from "./browser.js";
import { found, killAll, LOOPBACK, start } from "./machines.js";
import { interceptors } from "./site.js";
import { show, write } from "./support.js";

after(() => {
  killAll();
  return close();
});

/** It prints its save and each key, and answers a message with its tick. */
const SOURCE = `config = { id = "framed", background = 0x29425c }
  function init() print("saved " .. save.read("key", "nothing")) return 0 end
  function tick(n) return n + 1 end
  function draw(n) gfx.circle(320, 240, 60, 0x7fd1b9) end
  function on_key(n, key) if key == "q" then app.quit() end save.write("key", key) print(key) return n end
  function on_message(n) app.send(n) return n end`;
const GAME = pack("main.lua", SOURCE);

const prints = (page, line) => found(() => page.lines.includes(line));

/** A store's page, with a comment box far below the game. Gives the game's frame. */
async function openStore(page, address) {
  write("store.html", `<!doctype html><body style="margin: 0"><iframe src="${address}" style="width: 500px; height: 380px; border: 0"></iframe>
    <p>About this game</p><div style="height: 2000px"></div><textarea></textarea>`);
  await page.goto(`${site}/store.html`);
  return page.frames()[1];
}

async function play(frame) {
  await button(frame, "Play").click();
  await frame.waitForFunction(() => window.gamehost);
}

/** Answers for `file` with `answer` until `work` has ended. */
async function whileServing(file, answer, work) {
  const intercept = (exchange) => exchange.name.endsWith(`/${file}`) && (answer(exchange), true);
  interceptors.add(intercept);
  try {
    await work();
  } finally {
    interceptors.delete(intercept);
  }
}

const drop = ({ request }) => request.socket.destroy();
const cutShort = ({ response, bytes }) => response.writeHead(200, { "content-length": bytes.length }).write(bytes.subarray(0, 5000), () => response.destroy());
const refuse = (status) => ({ response }) => response.writeHead(status).end();
/** The browser may keep it. */
const swap = (body) => ({ response }) => response.writeHead(200, { "cache-control": "max-age=600" }).end(body);

for (const [file, answer, words] of [
  ["lua.wasm.xz", cutShort, "lua.wasm.xz could not be downloaded. Check your connection."],
  ["lua.wasm.xz", swap("noise"), "lua.wasm.xz arrived damaged"],
  ["lua.wasm.xz", ({ response, bytes }) => response.end(bytes.subarray(0, -5000)), "lua.wasm.xz arrived damaged, or"],
  ["lua.js", drop, "lua.js could not be downloaded. Check your connection."],
  ["lua.js", swap("noise"), "lua.js arrived damaged"],
  ["game.pack", refuse(404), "game.pack is not on the server."],
  ["game.pack", swap("<!DOCTYPE html><p>Sign in"), "game.pack did not arrive: the server or the network sent a web page instead."],
  ["game.pack", refuse(503), "game.pack could not be downloaded: the server answered 503."],
  ["player.js", drop, "Check your connection."],
]) {
  test(`a page says "${words}", and a retry plays`, () => withPage({}, async (page) => {
    // The browser has nothing from this address.
    const address = pack("main.lua", SOURCE);
    await whileServing(file, answer, async () => {
      await page.goto(address);
      await page.getByRole("alert").getByText(`The game did not load. ${words}`).waitFor();
    });
    show("failed-download", await page.screenshot());
    await button(page, "Try again").click();
    await play(page);
    await prints(page, "saved nothing");
  }));
}

test("progress shows what has arrived", () => withPage({}, async (page) => {
  let finish;
  const halfway = ({ response, bytes }) => {
    response.writeHead(200).write(bytes.subarray(0, bytes.length >> 1));
    finish = () => response.end(bytes.subarray(bytes.length >> 1));
  };
  await whileServing("lua.wasm.xz", halfway, async () => {
    await page.goto(pack("main.lua", SOURCE));
    await page.waitForFunction(() => Math.abs(document.querySelector("progress").position - 0.5) < 0.05);
    await page.getByRole("progressbar").waitFor();
  });
  finish();
  await play(page);
}));

test("saves last through Play again, which takes one click, and through a reload", () => withPage({}, async (page) => {
  await open(page, GAME);
  await page.keyboard.press("KeyQ");
  await button(page, "Play again").click();
  await prints(page, "saved q");
  await page.keyboard.press("KeyB");
  await prints(page, "b");
  await page.reload();
  await play(page);
  await prints(page, "saved b");
}));

test("an iframe's saves last through a reload", () => withPage({}, async (page) => {
  await play(await openStore(page, GAME.replace(site, otherOrigin)));
  await page.keyboard.press("KeyC");
  await prints(page, "c");
  await page.reload();
  await play(page.frames()[1]);
  await prints(page, "saved c");
}));

test("in another site's iframe, with no storage, it plays and the page does not scroll", () => withPage({}, async (page) => {
  await page.addInitScript(turnStorageOff);
  const frame = await openStore(page, GAME.replace(site, otherSite));
  await play(frame);
  for (const key of ["Space", "ArrowDown", "PageDown", "End"]) await page.keyboard.press(key);
  await page.mouse.wheel(0, 300);
  await prints(page, "end");
  await frames(page, 20);
  assert.equal(await page.evaluate(() => window.scrollY), 0);
  await frame.getByRole("status").getByText("storage is full or turned off").waitFor();
}));

for (const [what, query, answer, isReady] of [
  ["loads", "", ({ response, bytes }) => response.end(bytes), () => !document.getElementById("play").hidden],
  ["fails to load", "", refuse(503), () => !document.getElementById("retry").hidden],
  ["starts by itself", "?control", ({ response, bytes }) => response.end(bytes), () => window.gamehost],
]) {
  test(`an iframe that ${what} leaves the visitor typing where they were`, () => withPage({}, async (page) => {
    let held;
    await whileServing("game.pack", (exchange) => (held = exchange), async () => {
      await openStore(page, pack("main.lua", SOURCE).replace(site, otherSite) + query);
      await found(() => held);
    });
    await page.locator("textarea").click();
    await page.keyboard.type("nice ");
    const place = await page.evaluate(() => window.scrollY);
    answer(held);
    // An iframe that is out of sight gets no frames to poll in.
    await page.frames()[1].waitForFunction(isReady, null, { polling: 50 });
    await frames(page, 10);
    await page.keyboard.type("game");
    assert.ok(place > 1000);
    assert.deepEqual(await page.evaluate(() => [window.scrollY, document.activeElement.value]), [place, "nice game"]);
  }));
}

test("after a click outside its iframe a game waits, says so, and goes on with the keyboard", () => withPage({}, async (page) => {
  const frame = await openStore(page, GAME.replace(site, otherSite));
  await play(frame);
  assert.equal(await button(frame, "Click to go on").isVisible(), false);
  await page.getByText("About this game").click();
  await button(frame, "Click to go on").waitFor();
  show("click-to-go-on", await page.screenshot());
  await frame.evaluate(() => {
    window.gamehost.addEventListener("message", ({ detail }) => (window.answer = detail));
    window.gamehost.send({});
  });
  await frames(frame, 20);
  assert.equal(await frame.evaluate(() => window.answer), undefined, "a step was taken");
  await button(frame, "Click to go on").click();
  await frame.waitForFunction(() => window.answer !== undefined);
  await page.keyboard.press("KeyD");
  await prints(page, "d");
  assert.equal(await button(frame, "Click to go on").isVisible(), false);
}));

test("in a room it says so too, and keeps up", () => withPage({}, async (page) => {
  const game = write("room/main.lua", `config = { id = "room" } local join = app.join -- So it gets the full runtime.
    function init() return { ticks = 0, keys = "" } end function draw() end
    function tick(w) if w.ticks % 10 == 0 then print(w.ticks) end return with(w, { ticks = w.ticks + 1 }) end
    function on_key(w, key) return with(w, { keys = w.keys .. key }) end`);
  const host = start("run", game, "--headless", "--control", "--host", ...LOOPBACK);
  await host.call("resume");
  const frame = await openStore(page, `${packFile(game).replace(site, otherSite)}?join=${await host.said("Join")}`);
  const isPast = async (more) => {
    const { ticks } = await host.world();
    await found(() => page.lines.some((line) => Number(line) > ticks + more));
  };
  await play(frame);
  await isPast(10);
  await page.getByText("About this game").click();
  await button(frame, "Click to go on").waitFor();
  await isPast(60);
  await button(frame, "Click to go on").click();
  await page.keyboard.press("KeyE");
  await found(async () => (await host.world()).keys === "e");
}));
