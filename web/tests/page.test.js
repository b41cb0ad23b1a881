// Packed games, in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import { unzipSync } from "fflate";
import { PNG } from "pngjs";

import { call, close, frames, open, pack, packFile, site, turnStorageOff, until, withPage } from "./browser.js";
import { checkout, differing, DRAWINGS, folder, gamehost, GAMES, record, show, write } from "./support.js";

after(close);

const PLATFORMER = path.join(checkout, "scripts/platformer");
const step = async (page, ticks = 1) => {
  await frames(page);
  return (await call(page, "step", { ticks })).world;
};
const canvasPicture = async (page) => {
  await frames(page);
  return page.screenshot({ style: "button, a { visibility: hidden }" });
};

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
      return [...new Uint8Array(await (await written).detail.arrayBuffer())];
    });
    assert.equal(differing(captured, picture), 0);
  }));
}

test("a replay that does not match ends with status 1", () => withPage({}, async (page) => {
  const { replay } = record("web/tests/games/chaos.lua");
  write("forged.replay", fs.readFileSync(path.join(folder, replay), "utf8").replace('"seed":7', '"seed":8'));
  await page.goto(`${packFile(path.join(checkout, "web/tests/games/chaos.lua"))}?control&replay=../forged.replay`);
  await page.getByRole("alert").getByText("tick 0").waitFor();
}));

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

test("WebGL draws what the rasteriser does, and again after its context is lost", () => withPage({ viewport: { width: 320, height: 180 } }, async (page) => {
  const address = packFile(PLATFORMER);
  const pictures = [];
  for (const renderer of ["software", "gpu"]) {
    await open(page, `${address}?control&seed=0&renderer=${renderer}`);
    await call(page, "resume");
    await call(page, "seek", { tick: 100 });
    pictures.push(show(renderer, await canvasPicture(page)));
  }
  assert.ok(differing(...pictures, 3) <= 10, `${differing(...pictures, 3)} pixels differ`);
  await page.evaluate(async () => {
    const canvas = document.querySelector("canvas");
    const extension = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    for (const [method, event] of [["loseContext", "webglcontextlost"], ["restoreContext", "webglcontextrestored"]]) {
      await new Promise((resolve) => {
        canvas.addEventListener(event, () => requestAnimationFrame(() => requestAnimationFrame(resolve)));
        extension[method]();
      });
    }
  });
  assert.equal(differing(await canvasPicture(page), pictures[1]), 0);
}));

for (const name of DRAWINGS) {
  test(`WebGL draws ${name} as the rasteriser does`, () => withPage({ viewport: { width: 640, height: 480 } }, async (page) => {
    const address = packFile(path.join(checkout, "examples", name));
    const pictures = { software: [], gpu: [] };
    for (const [renderer, kept] of Object.entries(pictures)) {
      await open(page, `${address}?control&seed=0&renderer=${renderer}`);
      for (let turn = 0; turn < (name === "shaders.lua" ? 7 : 1); turn++) {
        await step(page, 80);
        kept.push(show(`${name}-${turn}-${renderer}`, await canvasPicture(page)));
        await page.keyboard.press("Space");
      }
    }
    const counts = pictures.gpu.map((picture, turn) => differing(picture, pictures.software[turn], 4));
    assert.ok(Math.max(...counts) <= 640 * 480 * 0.002, `${counts} pixels differ`);
    assert.deepEqual(page.lines.filter((line) => line.includes("warning")), []);
  }));
}

const WITNESS = `config = { id = "witness", width = 320, height = 240, background = 0x0000ff, title = "</title><script>window.owned = 1</script> {{bytes}}" }
function init() return { keys = {}, text = "" } end
function on_key(w, key) return with(w, { keys = list.appended(w.keys, key) }) end
function on_text(w, text) return with(w, { text = w.text .. text }) end
function on_message(w, message) app.send({ twice = message.n * 2 }) return w end
function on_quit(w) save.write("text", w.text) end
function tick(w)
  return with(w, { held = input.down("any"), mouse = input.mouse(), clicked = input.down("mouse_left"), wheel = input.wheel(),
    touches = input.touches(), pad = { input.down("pad1_a"), input.axis("pad_left_x"), input.down("pad_right_trigger") } })
end
function draw() gfx.rect(0, 0, 100.25, 240, 0xff0000) end`;

test("keys, text, the mouse, touch and pads reach the game", () => withPage({ hasTouch: true, deviceScaleFactor: 2 }, async (page) => {
  await open(page, `${pack("main.lua", WITNESS)}?control`);
  assert.deepEqual([await page.title(), await page.evaluate(() => window.owned)], ["</title><script>window.owned = 1</script> {{bytes}}", undefined]);
  await frames(page);
  for (const key of ["KeyW", "Digit1", "Space", "ArrowUp", "ShiftRight", "Backquote", "NumpadAdd", "PageDown", "F4"]) await page.keyboard.press(key);
  await page.keyboard.insertText("é");
  let world = await step(page);
  assert.deepEqual(world.keys, ["w", "1", "space", "up", "right_shift", "grave", "keypad_plus", "page_down", "f4"]);
  assert.equal(world.text, "w1 `+é");

  await page.keyboard.down("KeyA");
  assert.equal((await step(page, 2)).held, true);
  await page.evaluate(() => document.activeElement.blur());
  assert.equal((await step(page, 2)).held, false);

  await page.mouse.click(200, 100);
  await page.mouse.wheel(0, -400);
  await frames(page);
  world = await step(page);
  assert.deepEqual([world.mouse, world.clicked, world.wheel > 0], [{ x: 100, y: 50 }, true, true]);

  const devices = await page.context().newCDPSession(page);
  await devices.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ id: 0, x: 20, y: 40 }, { id: 1, x: 600, y: 400 }] });
  world = await step(page, 2);
  assert.deepEqual(world.touches.map(({ x, y }) => [x, y]), [[10, 20], [300, 200]]);
  assert.deepEqual([world.mouse, world.clicked], [{ x: 10, y: 20 }, true]);
  await devices.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  world = await step(page, 2);
  assert.deepEqual([Object.keys(world.touches).length, world.clicked], [0, false]);

  await page.evaluate(() => {
    const buttons = Array.from({ length: 17 }, (_, place) => ({ pressed: [0, 7].includes(place), value: Number([0, 7].includes(place)) }));
    navigator.getGamepads = () => [{ index: 0, connected: true, axes: [-1, 0, 0, 0], buttons }, null];
  });
  assert.deepEqual((await step(page, 2)).pad, [true, -1, true]);
  await page.evaluate(() => (navigator.getGamepads = () => { throw new Error("not allowed"); }));
  assert.deepEqual((await step(page, 2)).pad, [false, 0, false]);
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

test("in another site's iframe, with no storage, it plays and the page does not scroll", () => withPage({}, async (page) => {
  const address = pack("main.lua", `config = { id = "framed" } function init() return {} end function tick(w) return w end function draw() end
    function on_key(w, key) save.write("key", key) print(key) return w end`);
  write("host.html", `<body style="height: 5000px"><iframe src="${address.replace("127.0.0.1", "localhost")}" width="500" height="400"></iframe>`);
  await page.addInitScript(turnStorageOff);
  await page.goto(`${site}/host.html`);
  await page.frameLocator("iframe").getByRole("button", { name: "Play" }).click();
  await page.frames()[1].waitForFunction(() => window.gamehost);
  for (const key of ["Space", "ArrowDown", "PageDown", "End"]) await page.keyboard.press(key);
  await page.mouse.wheel(0, 300);
  await until(page, () => page.lines.includes("end"));
  await frames(page, 20);
  assert.equal(await page.evaluate(() => window.scrollY), 0);
  await page.frameLocator("iframe").getByRole("status").getByText("storage is full or turned off").waitFor();
}));

test("a game that needs no shaders, physics or fonts does not download them", () => {
  const runtime = (source) => fs.readFileSync(path.join(folder, new URL(pack("main.lua", source)).pathname, "lua.wasm"));
  const game = "function init() return 0 end function tick(n) return n end function draw() end";
  const [small, large] = [game, `${game} -- shader`].map(runtime);
  // Text that only the shader compiler, the solver and the reader of fonts have.
  for (const text of ["gl_FragCoord", "pairs of shapes that touch", "%!PS-AdobeFont"]) {
    assert.deepEqual([small.includes(text), large.includes(text)], [false, true], text);
  }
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
    const game = write(`${language}-${what}/main.${language}`, `${IDLE[language]}\n${handler}`);
    await open(page, packFile(game));
    const before = await canvasPicture(page);
    await page.keyboard.press("KeyA");
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name: "replay" }).click()]);
    assert.ok(page.lines.some((line) => line.includes(words) && line.startsWith(`main.${language}`)), page.lines.join("\n"));
    assert.ok(differing(before, await canvasPicture(page)) > 10_000);
    show("error", await page.screenshot());
    const replay = path.join(path.dirname(game), download.suggestedFilename());
    await download.saveAs(replay);
    // On a slow machine, the clock could stop the script before the limit under test does.
    const untimed = what === "an endless loop" ? [] : ["--timeout-ms", "0"];
    assert.throws(() => gamehost("replay", replay, "--headless", ...untimed), (error) => error.status === 1 && error.stderr.includes(words));
  }));
}

test("the tutorial's last command makes a zip for itch.io, with one language in it", () => withPage({}, async (page) => {
  const tutorial = fs.readFileSync(path.join(checkout, "docs/tutorial.md"), "utf8");
  write("catch/main.lua", [...tutorial.matchAll(/```lua file=catch\/main.lua\n(.*?)```/gs)].at(-1)[1]);
  const command = /^gamehost (pack .* --target web .*\.zip)$/m.exec(tutorial)[1].split(" ");
  gamehost(...command);
  const files = unzipSync(fs.readFileSync(path.join(folder, command.at(-1))));
  assert.deepEqual(Object.keys(files).sort(), ["THIRD-PARTY-LICENSES.txt", "game.pack", "icon.png", "index.html", "lua.js", "lua.wasm", "player.css", "player.js"]);
  for (const [name, bytes] of Object.entries(files)) write(`unzipped/${name}`, bytes);
  await open(page, `${site}/unzipped/?control`);
  assert.equal((await call(page, "step", { ticks: 60 })).tick, 60);
  assert.throws(() => execFileSync("grep", ["-qa", "Variable not found", path.join(folder, "unzipped/lua.wasm")]));
  execFileSync("grep", ["-qa", "Variable not found", path.join(process.env.GAMEHOST_RUNTIMES, "web/rhai.wasm")]);
}));
