// Recipes, songs, modules and filters, by the samples that reach each context's destination.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import { close, frames, open, packFile, until, withPage } from "./browser.js";
import { checkout, write } from "./support.js";

after(close);

const [EFFECTS, MUSIC] = [0, 1];

/** For `addInitScript`. `window.measure` gives the peak and pitch of a context's last 85 ms. */
function listen() {
  const heard = [];
  const { connect } = AudioNode.prototype;
  AudioNode.prototype.connect = function (to, ...rest) {
    if (to instanceof AudioDestinationNode) heard.push(connect.call(this, new AnalyserNode(this.context, { fftSize: 4096 })));
    return connect.call(this, to, ...rest);
  };
  window.measure = (which) => {
    const samples = new Float32Array(4096);
    heard[which].getFloatTimeDomainData(samples);
    const rises = [...samples.keys()].filter((at) => samples[at - 1] < 0 && samples[at] >= 0);
    return { peak: Math.max(...samples.map(Math.abs)), hz: ((rises.length - 1) * 48000) / (rises.at(-1) - rises[0]) };
  };
}

const hears = (page, which, isWanted) => until(page, async () => isWanted(await page.evaluate((which) => window.measure(which), which)));
const pitch = (wanted) => ({ peak, hz }) => peak > 0.02 && Math.abs(hz / wanted - 1) < 0.02;
const level = (low, high) => ({ peak }) => peak >= low && peak <= high;

/** A game in Lua that runs `keys.a` when A is pressed, and so on. */
async function play(page, name, init, keys = {}) {
  const branches = Object.entries(keys).map(([key, code]) => `if key == "${key}" then ${code} end`);
  const source = `function init() ${init} return {} end function tick(w) return w end function draw() end
    function on_key(w, key) ${branches.join("\n")} return w end`;
  await page.addInitScript(listen);
  await open(page, packFile(write(`${name}/main.lua`, source)));
}

test("recipes play in the small runtime, in Rhai too", () => withPage({}, async (page) => {
  await page.addInitScript(listen);
  await open(page, packFile(write("recipes/main.rhai", `fn tick(w) { w } fn draw() {}
    fn init() { sound::play(#{ preset: "coin", wave: "sine", hz: 500, jump: 0, hold: 5 }, #{ looping: true }) }
    fn on_key(w, key) { sound::stop(w); sound::play([(), 0, 925, (), 5], #{ looping: true }) }`)));
  await hears(page, EFFECTS, pitch(500));
  await page.keyboard.press("KeyA");
  await hears(page, EFFECTS, pitch(925));
}));

test("a song, a module and a file from jsfxr play", () => withPage({}, async (page) => {
  for (const name of ["two_notes.xm", "jsfxr.json"]) write(`songs/${name}`, fs.readFileSync(path.join(checkout, "fuzz/inputs/sound", name)));
  await play(page, "songs", `sound.music({ tracks = { { notes = "a1 >a1", wave = "sine" } } })`, {
    a: `sound.music("two_notes.xm")`,
    b: `sound.play("jsfxr.json", { looping = true })`,
  });
  for (const hz of [440, 880, 440]) await hears(page, MUSIC, pitch(hz));
  await page.keyboard.press("KeyA");
  await hears(page, MUSIC, pitch(8363 / 32));
  await page.keyboard.press("KeyB");
  await hears(page, EFFECTS, pitch(1145));
}));

test("a lowpass dulls a sound or a bus, and a place follows the camera", () => withPage({}, async (page) => {
  await play(page, "lowpass", `sound.play({ wave = "sine", hz = 4000, hold = 5, release = 0 }, { looping = true, at = vec2(320, 240) })`, {
    a: "sound.set(1, { lowpass = 1000 })",
    b: "sound.set(1, { lowpass = 20000 })",
    c: `sound.filter("all", { lowpass = 1000 })`,
    d: `sound.filter("all")`,
    e: "camera.jump(320, 800)",
  });
  const [clear, dull] = [level(0.18, 0.21), level(0.008, 0.016)];
  await hears(page, EFFECTS, clear);
  for (const [key, isWanted] of [["KeyA", dull], ["KeyB", clear], ["KeyC", dull], ["KeyD", clear], ["KeyE", level(0.045, 0.055)]]) {
    await page.keyboard.press(key);
    await hears(page, EFFECTS, isWanted);
  }
}));

// Each level is one that the sound never has by itself.
for (const [name, filter, isWanted] of [
  ["echo", "{ echo = 0.5, echo_time = 1 }", level(0.045, 0.055)],
  ["reverb", "{ reverb = 1 }", level(0.0005, 0.02)],
]) {
  test(`${name} follows a sound, and dies away`, () => withPage({}, async (page) => {
    await play(page, name, `sound.filter("effects", ${filter})`, { a: `sound.play({ wave = "noise", hold = 0.7, release = 0 })` });
    await page.keyboard.press("KeyA");
    await hears(page, EFFECTS, level(0.1, 1));
    await hears(page, EFFECTS, isWanted);
    await hears(page, EFFECTS, level(0, 0.005));
  }));
}

test("a new recipe in every step leaves the page with a bounded number of clips", () => withPage({}, async (page) => {
  await page.addInitScript(() => {
    const { set } = Map.prototype;
    window.clips = { made: 0, most: 0 };
    Map.prototype.set = function (key, value) {
      if (value instanceof AudioBuffer) window.clips = { made: window.clips.made + 1, most: Math.max(window.clips.most, this.size) };
      return set.call(this, key, value);
    };
  });
  await open(page, packFile(write("many/main.lua", `function init() return 0 end function draw() end
    function tick(n) for i = 1, 5 do sound.play({ preset = "blip", seed = n * 5 + i }) end return n + 1 end`)));
  await page.waitForFunction(() => window.clips.made > 600);
  assert.ok((await page.evaluate(() => window.clips.most)) <= 257);
}));

for (const [how, code] of [
  ["its own volume", `sound.tone(400, 5, "sine", { volume = 0.05 })`],
  ["a volume that is set in the same step", `sound.set(sound.tone(400, 5, "sine"), { volume = 0.05 })`],
  ["its bus's volume", `sound.volume(0.05, "effects") sound.tone(400, 5, "sine")`],
]) {
  test(`a sound is never louder than ${how}`, () => withPage({}, async (page) => {
    await page.addInitScript(() => {
      // As on a busy machine, the mixer gets a turn between a start and whatever follows it.
      const { start } = AudioBufferSourceNode.prototype;
      AudioBufferSourceNode.prototype.start = function (...rest) {
        start.apply(this, rest);
        for (const began = performance.now(); performance.now() - began < 50; );
      };
      const { connect } = AudioNode.prototype;
      AudioNode.prototype.connect = function (to, ...rest) {
        if (to instanceof AudioDestinationNode) window.meter ??= connect.call(this, new AnalyserNode(this.context, { fftSize: 32768 }));
        return connect.call(this, to, ...rest);
      };
    });
    await play(page, "quiet", "", { a: code });
    await page.waitForFunction(() => window.meter.context.currentTime > 0);
    await page.keyboard.press("KeyA");
    // The first look that hears anything reaches back over 0.7 s.
    const peak = await page.evaluate(async () => {
      const samples = new Float32Array(32768);
      for (; !samples.some((sample) => sample > 0.005); await new Promise(requestAnimationFrame)) window.meter.getFloatTimeDomainData(samples);
      return samples.reduce((most, sample) => Math.max(most, Math.abs(sample)));
    });
    assert.ok(peak <= 0.0125, `it reached ${peak}`);
  }));
}

test("an iPhone is asked to play in spite of its silent switch, but only by a game with sound", () => withPage({}, async (page) => {
  await page.addInitScript(() => Object.defineProperty(navigator, "audioSession", { value: { type: "auto" } }));
  await play(page, "switch", "", { a: "sound.tone(400, 1)" });
  await frames(page);
  assert.equal(await page.evaluate(() => navigator.audioSession.type), "auto");
  await page.keyboard.press("KeyA");
  await page.waitForFunction(() => navigator.audioSession.type === "playback");
}));
