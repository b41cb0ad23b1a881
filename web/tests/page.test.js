// Packed games, in Chromium.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import { unzipSync } from "fflate";
import { PNG } from "pngjs";

import { call, canvasPicture, close, frames, open, pack, packFile, site, step, until, withPage } from "./browser.js";
import { checkout, folder, gamehost, show, WITNESS, unpacked, write } from "./support.js";

after(close);

const PLATFORMER = path.join(checkout, "scripts/platformer");

/** Copies what each context plays to `window.heard`, with a node that the audio thread fills. */
function listen() {
  window.heard = [];
  const { connect } = AudioNode.prototype;
  AudioNode.prototype.connect = function (to, ...rest) {
    if (to instanceof AudioDestinationNode) window.heard.push(connect.call(this, new AnalyserNode(this.context, { fftSize: 32768 })));
    return connect.call(this, to, ...rest);
  };
  window.lastSamples = (which) => {
    const samples = new Float32Array(32768);
    window.heard[which].getFloatTimeDomainData(samples);
    return samples;
  };
}
const isHeard = (page, which) => page.evaluate((which) => window.lastSamples(which).some((sample) => Math.abs(sample) > 0.01), which);
const [EFFECTS, MUSIC] = [0, 1];

test("the platformer is won with real keys, makes sound, and keeps its best time", () => withPage({ viewport: { width: 960, height: 540 } }, async (page) => {
  const address = packFile(PLATFORMER);
  await page.addInitScript(listen);
  await page.goto(address);
  await page.getByRole("button", { name: "Play" }).waitFor();
  show("cover", await page.screenshot());
  await page.getByRole("button", { name: "Play" }).click();
  await page.waitForFunction(() => window.gamehost);
  await until(page, () => isHeard(page, MUSIC));
  show("title", await page.screenshot());

  await open(page, `${address}?control&seed=0`);
  const records = fs.readFileSync(path.join(PLATFORMER, "recordings/meadow.replay"), "utf8").trim().split("\n").map(JSON.parse);
  const keys = { enter: "Enter", space: "Space", left: "ArrowLeft", right: "ArrowRight", down: "ArrowDown" };
  let tick = 0;
  for (const { input } of records.filter((record) => record.input)) {
    await step(page, input.tick - 1 - tick);
    if (tick < 500 && input.tick > 500) show("playing", await canvasPicture(page));
    tick = input.tick - 1;
    const [verb, key] = input.event.split(" ");
    await page.keyboard[verb](keys[key]);
  }
  const world = await step(page, records.at(-1).end.tick - tick);
  assert.deepEqual([await call(page, "eval", { code: "scene.current()" }), world.coins], ["results", 40]);
  await until(page, () => isHeard(page, EFFECTS));

  await open(page, `${address}?control`);
  assert.equal(await call(page, "eval", { code: "save.read('best_1')" }), world.time);
}));

test("a title stays text, and fingers reach the game", () => withPage({ hasTouch: true, deviceScaleFactor: 2 }, async (page) => {
  await open(page, `${pack("main.lua", WITNESS)}?control`);
  assert.deepEqual([await page.title(), await page.evaluate(() => window.owned)], ["</title><script>window.owned = 1</script> {{bytes}}", undefined]);
  await frames(page);
  const devices = await page.context().newCDPSession(page);
  await devices.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ id: 0, x: 20, y: 40 }, { id: 1, x: 600, y: 400 }] });
  let world = await step(page, 2);
  assert.deepEqual(world.touches.map(({ x, y }) => [x, y]), [[10, 20], [300, 200]]);
  assert.deepEqual([world.mouse, world.clicked], [{ x: 10, y: 20 }, true]);
  await devices.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  world = await step(page, 2);
  assert.deepEqual([Object.keys(world.touches).length, world.clicked], [0, false]);
}));

test("the picture follows the window's size and density, and fullscreen", () => withPage({ deviceScaleFactor: 2 }, async (page) => {
  await open(page, pack("main.lua", WITNESS));
  const pixels = async (...xs) => {
    const { data, width } = PNG.sync.read(await canvasPicture(page));
    return xs.map((x) => [...data.subarray((10 * width + x) * 4, (10 * width + x) * 4 + 3)]);
  };
  assert.deepEqual(await pixels(400, 401), [[255, 0, 0], [0, 0, 255]]);
  await page.setViewportSize({ width: 420, height: 240 });
  await frames(page);
  assert.deepEqual(await pixels(99, 100, 739, 740), [[0, 0, 0], [255, 0, 0], [0, 0, 255], [0, 0, 0]]);
  await page.keyboard.press("F11");
  await page.waitForFunction(() => document.fullscreenElement);
}));

test("messages pass both ways, and closing the tab runs on_quit", () => withPage({}, async (page) => {
  const address = pack("main.lua", WITNESS);
  await open(page, address);
  await frames(page);
  await page.keyboard.type("bye");
  await frames(page);
  const answer = await page.evaluate(() => new Promise((resolve) => {
    window.gamehost.addEventListener("message", (event) => resolve(event.detail));
    window.gamehost.send({ n: 21 });
  }));
  assert.deepEqual(answer, { twice: 42 });
  const next = await page.context().newPage();
  await page.close({ runBeforeUnload: true });
  await next.goto(address);
  await next.waitForFunction(() => localStorage.getItem("gamehost:/data/gamehost/witness/text.save.json"));
  await open(next, `${address}?control`);
  assert.equal(await call(next, "eval", { code: "save.read('text')" }), "bye");
}));

test("a game downloads only the parts that it uses", () => {
  const runtime = (source) => unpacked(path.join(folder, new URL(pack("main.lua", source)).pathname, "lua.wasm.xz"));
  const game = "function init() return 0 end function tick(n) return n end function draw() end -- physics, shader";
  const runtimes = [game, `${game}\nlocal step = physics.step`, `${game}\nlocal join = app.join`].map(runtime);
  // Text that only the solver, the MP3 decoder, the shader compiler and the reader of fonts have.
  for (const [text, first] of [["pairs of shapes that touch", 1], ["mpa: invalid", 1], ["gl_FragCoord", 2], ["%!PS-AdobeFont", 2]]) {
    assert.equal(runtimes.findIndex((runtime) => runtime.includes(text)), first, text);
  }
  const [small] = runtimes;
  assert.ok(small.length < 5e6);
});

test("a tab that was hidden does not catch up", () => withPage({}, async (page) => {
  await open(page, `${pack("main.lua", "function init() return 0 end function tick(n) return n + 1 end function draw() end")}?control`);
  const gained = await page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    const before = (await window.gamehost.call("resume")).tick;
    // To the game, a hidden tab is a time with no frames, and then this event.
    for (const start = performance.now(); performance.now() - start < 300; );
    document.dispatchEvent(new Event("visibilitychange"));
    await new Promise(requestAnimationFrame);
    return (await window.gamehost.call("pause")).tick - before;
  });
  assert.equal(gained, 0);
}));

/** A second of 400 Hz, as 16-bit mono at 44,100 Hz. */
function hum() {
  const samples = Buffer.from(Int16Array.from({ length: 44100 }, (_, at) => 8000 * Math.sin((2 * Math.PI * 400 * at) / 44100)).buffer);
  const numbers = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const text = Buffer.from;
  return Buffer.concat([text("RIFF"), numbers(88236), text("WAVEfmt "), numbers(16, 0x10001, 44100, 88200, 0x100002), text("data"), numbers(88200), samples]);
}

test("music fades out for as long as it is told to", () => withPage({}, async (page) => {
  write("fade/hum.wav", hum());
  await page.addInitScript(listen);
  await open(page, packFile(write("fade/main.lua", `function init() sound.music("hum.wav") return {} end
    function on_key(w) sound.stop_music(600) print("fading") return w end function tick(w) return w end function draw() end`)));
  await until(page, () => isHeard(page, MUSIC));
  await page.keyboard.press("KeyA");
  await until(page, () => page.lines.includes("fading"));
  // That is past all that was queued, and the samples that `isHeard` looks back over.
  const later = await page.evaluate(() => window.heard[1].context.currentTime + 4.5);
  await page.waitForFunction((later) => window.heard[1].context.currentTime > later, later);
  await until(page, () => isHeard(page, MUSIC));
}));

test("music and a tone have no gap while a frame is slow", () => withPage({}, async (page) => {
  write("hum/hum.wav", hum());
  await page.addInitScript(listen);
  await open(page, packFile(write("hum/main.lua", `function init() sound.music("hum.wav") sound.tone(400, 600, "sine") return {} end
    function tick(w) return w end function draw() end`)));
  await until(page, () => isHeard(page, MUSIC));
  await frames(page);
  const sounds = await page.evaluate(() => {
    for (const start = window.heard[1].context.currentTime; window.heard[1].context.currentTime < start + 1.5; );
    return [0, 1].map((which) => [...window.lastSamples(which)]);
  });
  for (const sound of sounds) {
    // Each sample of a pure tone follows from the two before it.
    const factor = 2 * Math.cos((2 * Math.PI * 400) / 48000);
    const worst = Math.max(...sound.slice(2).map((sample, at) => Math.abs(sample - factor * sound[at + 1] + sound[at])));
    const peaks = Array.from({ length: 256 }, (_, piece) => Math.max(...sound.slice(piece * 128, piece * 128 + 128)));
    assert.ok(worst < 0.003 && Math.min(...peaks) > 0.15, `a click of ${worst}, or a dip to ${Math.min(...peaks)}`);
  }
}));

test("the tutorial's last command makes a zip for itch.io, with one language in it", () => withPage({}, async (page) => {
  const tutorial = fs.readFileSync(path.join(checkout, "docs/tutorial.md"), "utf8");
  write("catch/main.lua", [...tutorial.matchAll(/```lua file=catch\/main.lua\n(.*?)```/gs)].at(-1)[1]);
  const command = /^gamehost (pack .* --target web .*\.zip)$/m.exec(tutorial)[1].split(" ");
  gamehost(...command);
  const files = unzipSync(fs.readFileSync(path.join(folder, command.at(-1))));
  assert.deepEqual(Object.keys(files).sort(), ["THIRD-PARTY-LICENSES.txt", "game.pack", "icon.png", "index.html", "lua.js", "lua.wasm.xz", "player.css", "player.js"]);
  for (const [name, bytes] of Object.entries(files)) write(`unzipped/${name}`, bytes);
  await open(page, `${site}/unzipped/?control`);
  assert.equal((await call(page, "step", { ticks: 60 })).tick, 60);
  assert.ok(!unpacked(path.join(folder, "unzipped/lua.wasm.xz")).includes("Variable not found"));
  assert.ok(unpacked(path.join(process.env.GAMEHOST_RUNTIMES, "web/rhai.wasm.xz")).includes("Variable not found"));
}));
