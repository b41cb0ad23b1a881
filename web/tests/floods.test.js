// Games that print, warn, send or play without end, in Chromium. What holds up a tab is the work that the page does for
// each line or sound, so these count that work.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { button, call, close, frames, open as openPage, pack, until, withPage } from "./browser.js";
import { LAPTOP, open, prints, replaceCode, saved, tick } from "./playground.js";
import { show } from "./support.js";

after(close);

const LANGUAGES = {
  lua: {
    game: ({ top = "", init = "", tick = "", draw = "" }) =>
      `${top}\nfunction init() ${init} return {} end\nfunction tick(w) ${tick} return w end\nfunction draw() ${draw} end`,
    forever: (body) => `local i = 0 while i < 10 do ${body} end`,
    times: (count, body) => `for i = 1, ${count} do ${body} end`,
    onKey: (body) => `if input.down("a") then ${body} end`,
    long: "print(string.rep('word ', 200000))",
    send: "app.send(i)",
    tone: "sound.tone(440, 0.1) app.set_fullscreen(true)",
  },
  rhai: {
    game: ({ top = "", init = "", tick = "", draw = "" }) => `${top}\nfn init() { ${init} #{} }\nfn tick(w) { ${tick} w }\nfn draw() { ${draw} }`,
    forever: (body) => `let i = 0; while i < 10 { ${body}; }`,
    times: (count, body) => `for i in 1..=${count} { ${body}; }`,
    onKey: (body) => `if input::down("a") { ${body} }`,
    long: "let s = \"word \"; s.pad(1000000, \"word \"); print(s)",
    send: "app::send(i)",
    tone: "sound::tone(440, 0.1); app::set_fullscreen(true)",
  },
};
/** The start of a flood, its end, and the error. */
const MOST_LINES = 2100;

/** For `addInitScript`. */
function countLines() {
  window.added = 0;
  new MutationObserver((changes) => {
    for (const { target, addedNodes } of changes) if (target.id === "prints") window.added += addedNodes.length;
  }).observe(document, { childList: true, subtree: true });
}

for (const [language, { game, forever, times, onKey, long, send, tone }] of Object.entries(LANGUAGES)) {
  const endless = [
    ...["top", "init", "tick", "draw"].map((place) => [`prints in ${place}`, place, forever("print(i)")]),
    ["long lines", "tick", forever(long)],
    ["messages", "tick", forever(send)],
  ];

  test(`endless floods in ${language} stop in the playground, after a refresh too`, () => withPage(LAPTOP, async (page) => {
    await page.addInitScript(countLines);
    await open(page, `#example=examples/timers.${language}`);
    for (const [kind, place, loop] of endless) {
      await replaceCode(page, game({ [place]: loop }));
      for (const start of [() => button(page, "Restart").click(), () => saved(page).then(() => page.reload())]) {
        await start();
        await page.locator("#problem").getByText(/limit/).first().waitFor();
        // The edit may have been reloaded before the restart, or after it.
        assert.ok((await page.evaluate(() => window.added)) < 3 * MOST_LINES, kind);
      }
      if (kind === "prints in tick") show(`playground-flood-${language}`, await page.screenshot());
      await replaceCode(page, game({}));
      await button(page, "Restart").click();
      await page.locator("#problem").waitFor({ state: "hidden" });
      await page.evaluate(() => (window.added = 0));
    }
  }));

  test(`endless floods in ${language} stop in a packed page`, () => withPage({}, async (page) => {
    // `pack` refuses a game that fails in its first second with no input.
    for (const [kind, place, loop] of endless.filter(([, place]) => ["tick", "draw"].includes(place))) {
      page.lines.length = 0;
      await openPage(page, pack(`main.${language}`, game({ [place]: onKey(loop) })));
      await page.keyboard.down("KeyA");
      await until(page, () => page.lines.some((line) => line.startsWith(`main.${language}`) && line.includes("limit")));
      assert.ok(page.lines.length < MOST_LINES && page.lines.every((line) => line.length < 10_010), kind);
      await page.keyboard.up("KeyA");
    }
  }));

  test(`thousands of lines in every step in ${language} are thinned, and the last is shown`, () => withPage(LAPTOP, async (page) => {
    await page.addInitScript(countLines);
    await open(page, `#example=examples/timers.${language}`);
    await replaceCode(page, game({ tick: times(5000, "print(i)") }));
    await prints(page).getByText("left out here").first().waitFor();
    const first = await tick(page);
    await until(page, async () => (await tick(page)) > first + 60);
    await button(page, "Pause").click();
    await until(page, async () => (await prints(page).locator("div").last().textContent()) === "5000");
    assert.ok((await page.evaluate(() => window.added)) < (5000 * ((await tick(page)) - first)) / 5);
  }));

  test(`thousands of messages in ${language} all arrive, and thousands of sounds start only those that can play`, () => withPage({}, async (page) => {
    await openPage(page, `${pack(`main.${language}`, game({ tick: onKey(`${times(20_000, send)} ${times(4000, tone)}`) }))}?control`);
    await page.evaluate(() => {
      window.counts = { messages: 0, sounds: 0, fullscreen: 0 };
      window.gamehost.addEventListener("message", () => window.counts.messages++);
      Element.prototype.requestFullscreen = async () => window.counts.fullscreen++;
      const { start } = AudioBufferSourceNode.prototype;
      AudioBufferSourceNode.prototype.start = function () { window.counts.sounds++; start.call(this); };
    });
    await page.keyboard.down("KeyA");
    await frames(page);
    await call(page, "step", { ticks: 1 });
    await page.waitForFunction(() => window.counts.sounds > 0);
    assert.deepEqual(await page.evaluate(() => window.counts), { messages: 20_000, sounds: 64, fullscreen: 1 });
    // Under `?control` each message is a line too.
    assert.ok(page.lines.length < MOST_LINES);
  }));
}

test("a flood of warnings is thinned too, and a game that prints a little loses no line", () => withPage({}, async (page) => {
  await openPage(page, pack("main.lua", `function init() return 0 end function draw() end
    function tick(n) if n < 30 then for i = 1, 10 do print(n * 10 + i) end end return n + 1 end`));
  await until(page, () => page.lines.includes("300"));
  assert.deepEqual(page.lines.filter((line) => /^\d+$/.test(line)), Array.from({ length: 300 }, (_, place) => String(place + 1)));

  page.lines.length = 0;
  await page.evaluate(() => {
    for (let count = 0; count < 20_000; count++) window.gamehost.send(JSON.parse(`${"[".repeat(200)}${"]".repeat(200)}`));
  });
  await until(page, () => page.lines.some((line) => line.includes("left out here")));
  assert.ok(page.lines.length < MOST_LINES && page.lines[0].includes("refused"));
}));
