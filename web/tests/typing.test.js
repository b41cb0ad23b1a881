// Input methods and phones' keyboards, through Chromium's own interface for them.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { close, open, pack, PHONE, step, withPage } from "./browser.js";
import { show } from "./support.js";

after(close);

/** Its world is all that it has heard, with each key in brackets. */
const LISTENER = `function init() return "" end function tick(w) return w end function draw() end
  function on_key(w, key) return w .. "[" .. key .. "]" end function on_text(w, text) return w .. text end`;

async function start(page, source = LISTENER) {
  await open(page, `${pack("main.lua", source)}?control`);
  await step(page, 2);
  await step(page, 2);
  const session = await page.context().newCDPSession(page);
  let heard = "";
  const key = async (event) => {
    for (const type of ["rawKeyDown", "keyUp"]) await session.send("Input.dispatchKeyEvent", { ...event, type, commands: type === "keyUp" ? [] : event.commands });
  };
  return {
    key,
    /** One that the input method has taken. */
    taken: (event) => key({ key: "Unidentified", windowsVirtualKeyCode: 229, ...event }),
    compose: (text, more) => session.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length, ...more }),
    commit: (text) => session.send("Input.insertText", { text }),
    async news() {
      const before = heard;
      heard = await step(page);
      return heard.slice(before.length);
    },
  };
}

const shown = (page) => page.evaluate(() => (getComputedStyle(document.activeElement).opacity === "1" ? document.activeElement.value.trim() : null));

test("a composition shows, its keys are not the game's, and its Enter is not doubled", () => withPage({}, async (page) => {
  const ime = await start(page);
  assert.equal(await shown(page), null);
  await ime.taken({ code: "KeyW", key: "w" });
  await ime.compose("w");
  await ime.taken({ code: "KeyA", key: "a" });
  await ime.compose("わ");
  assert.deepEqual([await shown(page), await ime.news()], ["わ", ""]);
  show("composing", await page.screenshot());
  // In Safari's order.
  await ime.commit("輪");
  await ime.taken({ code: "Enter", key: "Enter" });
  assert.deepEqual([await shown(page), await ime.news()], [null, "輪"]);
  await page.keyboard.press("Enter");
  await page.keyboard.press("Backspace");
  assert.equal(await ime.news(), "[enter][backspace]");
}));

test("a phone's Enter and Backspace come once each, however it sends them", () => withPage(PHONE, async (page) => {
  const phone = await start(page);
  await phone.key({ key: "Backspace", windowsVirtualKeyCode: 8, commands: ["deleteBackward"] });
  await phone.key({ key: "Enter", windowsVirtualKeyCode: 13, commands: ["insertNewline"] });
  assert.equal(await phone.news(), "[backspace][enter]");

  for (let turn = 0; turn < 2; turn++) await phone.taken({ commands: ["deleteBackward"] });
  await phone.taken({ commands: ["insertNewline"] });
  await phone.commit("\n");
  assert.equal(await phone.news(), "[backspace][backspace][enter][enter]");

  await phone.compose("hi");
  await phone.commit("hi\n");
  assert.equal(await phone.news(), "hi[enter]");
}));

test("a keyboard may correct a word, and a tap keeps the one that it was composing", () => withPage(PHONE, async (page) => {
  const phone = await start(page);
  await phone.commit("teh");
  assert.equal(await phone.news(), "teh");
  await phone.compose("the", { replacementStart: 1, replacementEnd: 4 });
  await phone.commit("the");
  assert.equal(await phone.news(), "[backspace][backspace]he");
  await phone.compose("end");
  await page.touchscreen.tap(200, 300);
  assert.match(await phone.news(), /^end(\[mouse_left\])?$/);
  assert.equal(await shown(page), null);
}));

test("selecting all, undoing and pasting erase nothing of the game's", () => withPage({ permissions: ["clipboard-read", "clipboard-write"] }, async (page) => {
  const keyboard = await start(page);
  await page.evaluate(() => navigator.clipboard.writeText("é pasted"));
  for (const chord of ["x", "Control+a", "y", "Control+z", "Control+v"]) await page.keyboard.press(chord);
  assert.equal(await keyboard.news(), "[x]x[left_ctrl][a][y]y[left_ctrl][z][left_ctrl][v]é pasted");
}));

test("a game that steers by letters has no input method, and still gets text", () => withPage({}, async (page) => {
  const keyboard = await start(page, LISTENER.replace("function tick(w) return w end", `function tick(w) local _ = input.down("w") == input.down("s") return w end`));
  assert.equal(await page.evaluate(() => document.activeElement.readOnly), true);
  await page.keyboard.press("w");
  await page.keyboard.press("Shift+A");
  assert.equal(await keyboard.news(), "[w]w[left_shift][a]A");
}));

test("the browser is told to do nothing with a finger, which an iPhone would select or magnify with", () => withPage(PHONE, async (page) => {
  await start(page);
  await page.evaluate(() => addEventListener("touchstart", (event) => (window.isTaken = event.defaultPrevented)));
  await page.touchscreen.tap(200, 300);
  assert.equal(await page.evaluate(() => window.isTaken), true);
}));
