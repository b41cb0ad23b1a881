// Keys, the mouse and pads. What only another system sends is imitated, from its browsers' known events.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { BROWSER, call, close, frames, open, pack, step, until, withPage } from "./browser.js";
import { WITNESS } from "./support.js";

after(close);

const GAME = `${pack("main.lua", WITNESS)}?control`;
/** Playwright's Chromium has no window, and so no menus and no real wheel. */
const IN_A_WINDOW = { skip: BROWSER === "chromium" };

async function start(page) {
  await open(page, GAME);
  await step(page);
}

/** Which of `names` are down after two steps, the first of which counts a tap as down. */
async function held(page, ...names) {
  await step(page, 2);
  const answers = await call(page, "eval", { code: `{ ${names.map((name) => `input.down("${name}")`)} }` });
  return names.filter((_, place) => answers[place]);
}

function imitate(page, ...events) {
  return page.evaluate((events) => {
    for (const [type, init] of events) document.activeElement.dispatchEvent(new KeyboardEvent(type, { bubbles: true, cancelable: true, ...init }));
  }, events);
}

test("keys, text and the mouse reach the game", () => withPage({}, async (page) => {
  await start(page);
  for (const key of ["KeyW", "Digit1", "Space", "ArrowUp", "ShiftRight", "Backquote", "NumpadAdd", "PageDown", "F4"]) await page.keyboard.press(key);
  let world = await step(page);
  assert.deepEqual(world.keys, ["w", "1", "space", "up", "right_shift", "grave", "keypad_plus", "page_down", "f4"]);
  assert.equal(world.text, "w1 `+");

  await page.keyboard.down("KeyA");
  assert.equal((await step(page, 2)).held, true);
  await page.evaluate(() => document.activeElement.blur());
  assert.equal((await step(page, 2)).held, false);

  await page.mouse.click(200, 100);
  world = await step(page);
  assert.deepEqual([world.mouse, world.clicked], [{ x: 100, y: 50 }, true]);
  for (const button of ["left", "right", "middle"]) await page.mouse.down({ button });
  await page.mouse.up({ button: "right" });
  assert.deepEqual(await held(page, "mouse_left", "mouse_right", "mouse_middle"), ["mouse_left", "mouse_middle"]);
}));

test("a wheel's notch is one", () => withPage({}, async (page) => {
  await start(page);
  await page.mouse.move(200, 100);
  for (const notch of [1, 1, 1, 1, 1, 1, 1, 1, 1, -1, -1, 1]) {
    await page.mouse.wheel(0, -120 * notch);
    let turned;
    await until(page, async () => (turned = (await step(page)).wheel) !== 0);
    assert.equal(turned, notch);
  }
}));

test("so is a Mac's and a zoomed page's, and a fine wheel's or a trackpad's moves add up", () => withPage({}, async (page) => {
  await start(page);
  let seconds = 0;
  /** Each event is its `deltaY` and its `wheelDeltaY`. */
  const turn = async (...events) => {
    await page.evaluate(([events, time]) => {
      for (const [deltaY, value] of events) {
        const event = Object.defineProperties(new WheelEvent("wheel", { deltaY }), { wheelDeltaY: { value }, timeStamp: { value: time } });
        document.querySelector("canvas").dispatchEvent(event);
      }
    }, [events, ++seconds * 1000]);
    return (await step(page)).wheel;
  };
  // On a Mac: Safari's, and Chromium's as it spins.
  assert.deepEqual([await turn([4.000244140625, -12]), await turn([-12.000732421875, 120])], [-1, 1]);
  // Chromium's at 125% and at 80%.
  assert.deepEqual([await turn([-96, 96]), await turn([96, -96], [192, -192]), await turn(...Array(5).fill([-150, 150]))], [1, -3, 5]);
  assert.deepEqual([await turn(...Array(7).fill([15, -15])), await turn([15, -15])], [0, -1]);
  assert.deepEqual([await turn([2, -6], [30, -90]), await turn([-100, 120])], [0, 1]);
}));

test("a tap of Alt leaves the keyboard with the game", IN_A_WINDOW, () => withPage({}, async (page) => {
  await start(page);
  for (const [key, keys] of [["Alt_L", "left_alt"], ["d", "left_alt,d"], ["F10", "left_alt,d,f10"], ["g", "left_alt,d,f10,g"]]) {
    await page.xdotool("key", key);
    await until(page, async () => String((await step(page)).keys) === keys);
  }
}));

test("nothing stays held after a right click with Shift", IN_A_WINDOW, () => withPage({}, async (page) => {
  await start(page);
  const names = ["left_shift", "w", "mouse_right"];
  await page.xdotool("mousemove", 200, 300, "keydown", "Shift_L", "keydown", "w");
  await until(page, async () => (await held(page, ...names)).length === 2);
  await page.xdotool("mousedown", 3);
  await until(page, async () => (await step(page)) && call(page, "eval", { code: `input.pressed("mouse_right")` }));
  try {
    // Firefox's menu has opened, and has the releases.
    if (BROWSER === "firefox") await page.xdotool("search", "--sync", "--onlyvisible", "--name", "^Firefox$");
    await page.xdotool("keyup", "w", "keyup", "Shift_L", "mouseup", 3);
    await until(page, async () => (await held(page, ...names)).length === 0);
  } finally {
    // With no menu to take it, it may arrive late and stop the next page from loading.
    if (BROWSER === "firefox") await page.xdotool("key", "Escape");
  }
}));

test("a modifier or a button whose release went elsewhere is let go at the next move", () => withPage({}, async (page) => {
  await start(page);
  await imitate(page, ["keydown", { code: "AltLeft", key: "Alt", altKey: true }]);
  await page.evaluate(() => document.querySelector("canvas").dispatchEvent(new MouseEvent("mousedown", { button: 0 })));
  assert.deepEqual(await held(page, "left_alt", "mouse_left"), ["left_alt", "mouse_left"]);
  // Below the notice that Safari shows about saves.
  await page.mouse.move(123, 345);
  await until(page, async () => (await held(page, "left_alt", "mouse_left")).length === 0);
}));

for (const [platform, after] of [["MacIntel", ["left_shift"]], ["Win32", ["a", "d", "left_shift"]]]) {
  test(`on ${platform}, ${after} is held after Cmd`, () => withPage({}, async (page) => {
    await page.addInitScript((value) => Object.defineProperty(navigator, "platform", { value }), platform);
    await start(page);
    const down = (code, key, more) => ["keydown", { code, key, shiftKey: true, ...more }];
    // A Mac sends no release of A or D.
    const cmd = { metaKey: true };
    await imitate(page, down("ShiftLeft", "Shift"), down("KeyA", "A"), down("MetaLeft", "Meta", cmd), down("KeyD", "D", cmd), down("KeyD", "D", cmd));
    await imitate(page, ["keyup", { code: "MetaLeft", key: "Meta", shiftKey: true }]);
    assert.deepEqual(await held(page, "a", "d", "left_shift", "left_super"), after);
    assert.deepEqual((await step(page)).keys, ["left_shift", "a", "left_super", "d", "d"]);
    await imitate(page, down("KeyD", "D", { repeat: true }));
    assert.deepEqual(await held(page, "d"), ["d"]);
  }));
}

test("a standard pad is read, and any other is named and left out", () => withPage({}, async (page) => {
  await start(page);
  const plug = async (...mappings) => {
    await page.evaluate((mappings) => {
      const buttons = Array.from({ length: 17 }, (_, place) => ({ pressed: [0, 7].includes(place), value: Number([0, 7].includes(place)) }));
      navigator.getGamepads = () => [...mappings.map((mapping, index) => ({ index, id: `Pad ${index}`, mapping, connected: true, axes: [-1, 0, 0, 0], buttons })), null];
    }, mappings);
    return (await step(page, 2)).pad;
  };
  assert.deepEqual(await plug(""), [false, 0, false]);
  // The one that is left out takes no number.
  assert.deepEqual(await plug("", "standard"), [true, -1, true]);
  assert.equal(page.lines.filter((line) => line.startsWith('The pad "Pad 0" is not used')).length, 1);
  await page.evaluate(() => void (navigator.getGamepads = () => { throw new Error("not allowed"); }));
  assert.deepEqual((await step(page, 2)).pad, [false, 0, false]);
}));

test("with no fullscreen, as on an iPhone, a game is not told that it has it", () => withPage({}, async (page) => {
  await page.addInitScript(() => {
    for (const name of ["fullscreenEnabled", "fullscreenElement", "exitFullscreen"]) delete Document.prototype[name];
    delete Element.prototype.requestFullscreen;
    const { encode } = TextEncoder.prototype;
    TextEncoder.prototype.encode = function (text) {
      if (text.startsWith('{"frame"')) window.told = JSON.parse(text).frame.is_fullscreen;
      return encode.call(this, text);
    };
  });
  await open(page, pack("main.lua", `config = { fullscreen = true } function init() return 0 end function tick(n) return n end function draw() end`));
  await page.mouse.click(100, 100);
  await frames(page);
  assert.equal(await page.evaluate(() => window.told), false);
  assert.equal(await page.getByRole("button", { name: "Fullscreen" }).isVisible(), false);
}));
