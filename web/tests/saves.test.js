// A packed game's saves, in Chromium.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { button, close, downloadBy, fillStorage, open, otherOrigin, pack, PHONE, SAFARI, site, turnStorageOff, until, withPage } from "./browser.js";
import { show, write } from "./support.js";

after(close);

/** Each saves what a message says, at once or on quitting, and prints its saves as it starts. */
const SOURCES = {
  lua: (id) => `config = { id = "${id}", background = 0x29425c }
    function init() print("start " .. save.read("best", "none") .. " " .. save.read("last", "none")) return {} end
    function on_message(w, m)
      if m.quit then app.quit() elseif m.last then w = with(w, { last = m.last }) else save.write(m.name, m.value) end
      app.send("done")
      return w
    end
    function on_quit(w) print("quitting") if w.last then save.write("last", w.last) end end
    function tick(w) return w end function draw() gfx.circle(320, 240, 60, 0x7fd1b9) end`,
  rhai: (id) => `const config = #{ id: "${id}" };
    fn init() { print("start " + save::read("best", "none") + " " + save::read("last", "none")); #{} }
    fn on_message(w, m) {
      if "quit" in m { app::quit(); } else if "last" in m { w.last = m.last; } else { save::write(m.name, m.get("value")); }
      app::send("done");
      w
    }
    fn on_quit(w) { print("quitting"); if "last" in w { save::write("last", w.last); } }
    fn tick(w) { w } fn draw() {}`,
};
const GAMES = Object.fromEntries(Object.entries(SOURCES).map(([language, source]) => [language, pack(`main.${language}`, source("keeper"))]));
const GAME = GAMES.lua;
const keyOf = (file) => `gamehost:/data/gamehost/keeper/${file}`;

const notice = (frame, words) => frame.getByRole("status").getByText(words).waitFor();
const stored = (frame) => frame.evaluate(() => ({ ...localStorage }));

async function send(frame, message) {
  await frame.evaluate((message) => {
    window.isDone = false;
    window.gamehost.addEventListener("message", () => (window.isDone = true), { once: true });
    window.gamehost.send(message);
  }, message);
  await frame.waitForFunction(() => window.isDone);
}
const saveBest = (frame, value) => send(frame, { name: "best", value });

/** Does `action`, and gives the saves that the game then starts with. */
async function savesAfter(page, action) {
  page.lines.length = 0;
  await action();
  const line = () => page.lines.find((line) => line.startsWith("start "));
  await until(page, line);
  return line().slice("start ".length);
}
const visit = (page, address = GAME) => savesAfter(page, () => open(page, address));

async function openInFrame(page) {
  write("store.html", `<meta name="viewport" content="width=device-width"><body style="margin: 0"><h2>A store</h2>
    <iframe src="${GAME.replace(site, otherOrigin)}" style="width: 100%; height: 300px; border: 0"></iframe>`);
  await page.goto(`${site}/store.html`);
  await page.frameLocator("iframe").getByRole("button", { name: "Play" }).click();
  await page.frames()[1].waitForFunction(() => window.gamehost);
}

async function download(page, frame = page) {
  await button(frame, "Saves").click();
  const { name, bytes } = await downloadBy(page, button(frame, "Download saves"));
  await button(frame, "Close").click();
  return { name, mimeType: "application/json", buffer: bytes };
}

async function load(page, file, frame = page) {
  if (!(await frame.getByRole("dialog").isVisible())) await button(frame, "Saves").click();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(frame, "Load saves…").click()]);
  await chooser.setFiles(file);
}

async function useCopy(page, label, action = "Use") {
  await button(page, "Saves").click();
  return savesAfter(page, () => button(page.getByRole("listitem").filter({ hasText: label }), action).click());
}

function setHidden(page, hidden) {
  return page.evaluate((hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);
}

/** For `addInitScript`: IndexedDB fails in any page whose address says so. */
function breakDatabaseOnRequest() {
  if (location.search.includes("broken")) IDBFactory.prototype.open = () => { throw new DOMException("lost", "UnknownError"); };
}

for (const [language, address] of Object.entries(GAMES)) {
  test(`saves in ${language} last with no notice, when localStorage is full too`, () => withPage({}, async (page) => {
    await page.addInitScript(() => (navigator.storage.persist = async () => (window.asked = true)));
    assert.equal(await visit(page, address), "none none");
    assert.equal(await page.evaluate(() => window.asked), undefined);
    await saveBest(page, "a");
    assert.equal(await page.evaluate(() => window.asked), true);
    await fillStorage(page);
    const long = "b".repeat(500);
    await saveBest(page, long);
    await until(page, async () => !(keyOf("best.save.json") in (await stored(page))));
    await fillStorage(page);
    await send(page, { last: "quit" });
    assert.equal(await page.getByRole("status").isVisible(), false);
    assert.equal(await visit(page, address), `${long} quit`);

    await page.evaluate(() => localStorage.removeItem("filler"));
    await saveBest(page, "c");
    await send(page, { name: "last" });
    assert.equal(await visit(page, address), "c none");
    assert.equal(await page.getByRole("status").isVisible(), false);
  }));

  test(`a hidden tab in ${language} has what on_quit saves, until it comes back`, () => withPage({}, async (page) => {
    await visit(page, address);
    await send(page, { last: "level-3" });
    await setHidden(page, true);
    assert.match((await stored(page))[keyOf("last.save.json")], /level-3/);
    await setHidden(page, false);
    assert.deepEqual(await stored(page), {});
    await send(page, { last: "level-4" });
    // A page that is kept for the Back button.
    await page.evaluate(() => window.dispatchEvent(new PageTransitionEvent("pagehide", { persisted: true })));
    assert.equal(await visit(await page.context().newPage(), address), "none level-4");
    assert.ok(!page.lines.includes("quitting"));
  }));
}

test("a save larger than localStorage lasts", () => withPage({}, async (page) => {
  const address = pack("main.lua", `config = { id = "large" }
    function init() print("start " .. #save.read("map", "")) save.write("map", string.rep("é", 6e6)) return {} end
    function tick(w) return w end function draw() end`);
  assert.equal(await visit(page, address), "0");
  assert.equal(await visit(page, address), "12000000");
}));

test("with storage turned off, the player is told, and takes their saves along", () => withPage({ viewport: { width: 1280, height: 720 } }, async (page) => {
  await page.addInitScript(turnStorageOff);
  await visit(page);
  await notice(page, "not keeping your saves");
  show("saves-unkept", await page.screenshot());
  await saveBest(page, "7");
  await send(page, { last: "cave" });
  const file = await download(page);
  assert.equal(file.name, "keeper-saves.json");
  await send(page, { quit: true });
  assert.equal(await savesAfter(page, () => button(page, "Play again").click()), "7 cave");

  assert.equal(await visit(page), "none none");
  assert.equal(await savesAfter(page, () => load(page, file)), "7 cave");
}));

test("with all storage full, the player is told, and nothing that is stored is lost", () => withPage({}, async (page) => {
  await visit(page);
  await saveBest(page, "1");
  const early = await download(page);
  await saveBest(page, "22");
  await fillStorage(page);
  // IndexedDB aborts a transaction that it has no room for.
  await page.evaluate(() => (IDBTransaction.prototype.commit = IDBTransaction.prototype.abort));
  await saveBest(page, "3".repeat(100));
  await notice(page, "not keeping your saves");
  assert.match((await download(page)).buffer.toString(), /3{100}/);

  // The loaded save would fit, but the copy of the one that it replaces does not.
  const before = await stored(page);
  assert.equal(await savesAfter(page, () => load(page, early)), "1 none");
  assert.deepEqual(await stored(page), before);

  await page.evaluate(() => localStorage.removeItem("filler"));
  await send(page, { name: "last", value: "room" });
  assert.equal(await visit(page), "1 room");
  assert.equal(await useCopy(page, "Replaced saves"), `${"3".repeat(100)} none`);
}));

test("in Safari's iframe, the player is told, and saves go to both kinds of storage", () => withPage({ ...SAFARI, ...PHONE }, async (page) => {
  await openInFrame(page);
  await saveBest(page.frames()[1], "9");
  await notice(page.frames()[1], "may erase your saves when it closes");
  show("saves-safari-phone", await page.screenshot());
  await button(page.frames()[1], "Saves…").click();
  show("saves-safari-phone-dialog", await page.screenshot());
  await button(page.frames()[1], "Close").click();
  const file = await download(page, page.frames()[1]);
  await page.frames()[1].evaluate(() => localStorage.clear());
  assert.equal(await savesAfter(page, () => openInFrame(page)), "9 none");

  await withPage({ ...SAFARI, ...PHONE }, async (later) => {
    assert.equal(await savesAfter(later, () => openInFrame(later)), "none none");
    assert.equal(await savesAfter(later, () => load(later, file, later.frames()[1])), "9 none");
  });
}));

test("Safari's week is told once, and Chromium's iframe needs no notice", async () => {
  await withPage(SAFARI, async (page) => {
    await visit(page);
    await saveBest(page, "1");
    await notice(page, "stay away for a week");
    await visit(page);
    await saveBest(page, "2");
    assert.equal(await page.getByRole("status").isVisible(), false);
  });
  await withPage({}, async (page) => {
    await openInFrame(page);
    await saveBest(page.frames()[1], "1");
    assert.equal(await page.frames()[1].getByRole("status").isVisible(), false);
    assert.equal(await savesAfter(page, () => openInFrame(page)), "1 none");
  });
});

test("a game that does not save shows nothing of saves", () => withPage({}, async (page) => {
  await page.addInitScript(turnStorageOff);
  await open(page, pack("main.lua", "function init() return {} end function tick(w) return w end function draw() end"));
  assert.deepEqual([await button(page, "Saves").isVisible(), await page.getByRole("status").isVisible()], [false, false]);
}));

test("a bad file changes nothing, and a good one can be undone", () => withPage(PHONE, async (page) => {
  await visit(page);
  await saveBest(page, "old");
  const good = await download(page);
  await saveBest(page, "new");
  const [before, set] = [await stored(page), JSON.parse(good.buffer)];
  const changed = (fields) => JSON.stringify({ ...set, ...fields });
  for (const [place, [text, words]] of [
    ["", "not a download of saves"],
    ["null", "not a download of saves"],
    [good.buffer.subarray(0, -9), "cut short"],
    [changed({ version: 2 }), "newer version"],
    [changed({ game: "other" }), "another game's"],
    [changed({ files: {} }), "no saves"],
    [changed({ files: { "best.save.json": "{" } }), "damaged"],
    [changed({ files: { "best.save.json": 7 } }), "damaged"],
    [changed({ files: { "../other/best.save.json": set.files["best.save.json"] } }), "damaged"],
  ].entries()) {
    await load(page, { ...good, name: `<b>${place}.json`, buffer: Buffer.from(text) });
    await page.getByRole("dialog").getByText(new RegExp(`<b>${place}.json was not loaded: .*${words}`)).waitFor();
    assert.deepEqual(await stored(page), before);
  }
  show("saves-bad-file-phone", await page.screenshot());

  await button(page, "Close").click();
  await send(page, { last: "unsaved" });
  const resaved = { ...good, buffer: Buffer.from(`\ufeff${JSON.stringify(set, null, 2).replaceAll("\n", "\r\n")}`) };
  assert.equal(await savesAfter(page, () => load(page, resaved)), "old none");
  assert.equal(await visit(page), "old none");
  assert.equal(await useCopy(page, "Replaced saves"), "new unsaved");

  await button(page, "Saves").click();
  await button(page, "Delete").click();
  await button(page, "Delete for good").click();
  await page.getByRole("listitem").waitFor({ state: "detached" });
  assert.deepEqual(Object.keys(await stored(page)).sort(), [keyOf("best.save.json"), keyOf("last.save.json")]);
}));

test("a player whose loaded save stops the game can go back", () => withPage({}, async (page) => {
  await visit(page);
  await saveBest(page, "fine");
  const file = await download(page);
  const set = JSON.parse(file.buffer);
  set.files["best.save.json"] = set.files["best.save.json"].replace('"fine"', "true");
  await load(page, { ...file, buffer: Buffer.from(JSON.stringify(set)) });
  await page.getByRole("link", { name: "replay" }).waitFor();
  await open(page, GAME);
  assert.equal(await useCopy(page, "Replaced saves"), "fine none");
}));

test("games on one site do not download or replace each other's saves", () => withPage({}, async (page) => {
  const other = pack("main.lua", SOURCES.lua("keeper 2"));
  await visit(page, other);
  await saveBest(page, "theirs");
  assert.equal(await visit(page), "none none");
  await saveBest(page, "ours");
  const file = await download(page);
  assert.doesNotMatch(file.buffer.toString(), /theirs/);
  await saveBest(page, "later");
  await savesAfter(page, () => load(page, file));
  assert.equal(await visit(page, other), "theirs none");
  await button(page, "Saves").click();
  assert.equal(await page.getByRole("listitem").count(), 0);
}));

for (const isFull of [false, true]) {
  test(`two tabs keep both of their saves${isFull ? ", when localStorage is full" : ""}`, () => withPage({ viewport: { width: 960, height: 540 } }, async (page) => {
    await visit(page);
    if (isFull) await fillStorage(page);
    const second = await page.context().newPage();
    await visit(second);
    await second.evaluate(() => {
      window.told = new Promise((resolve) => {
        window.addEventListener("storage", ({ key }) => key.includes("best") && resolve());
        new BroadcastChannel("gamehost-saves").onmessage = ({ data }) => data.join().includes("best") && resolve();
      });
    });
    await saveBest(page, "100");
    await second.evaluate(() => window.told);
    await send(second, { name: "last", value: "second" });
    assert.equal(await second.getByRole("status").isVisible(), false);
    await saveBest(second, "5");
    await notice(second, "another tab");
    await saveBest(second, "6");
    await button(second, "Saves…").click();
    show("saves-two-tabs", await second.screenshot());
    await second.goto("about:blank");

    assert.equal(await visit(page), "100 second");
    await notice(page, "two versions");
    assert.equal(await useCopy(page, "The other version"), "6 second");
    assert.equal(await useCopy(page, "Replaced saves"), "100 second");
    await visit(page);
    assert.equal(await page.getByRole("status").isVisible(), false);
  }));
}

test("a forgotten tab's on_quit does not replace newer saves, and a tab can take the other's", () => withPage({}, async (page) => {
  const [forgotten, third] = [await page.context().newPage(), await page.context().newPage()];
  for (const tab of [page, forgotten, third]) await visit(tab);
  await send(forgotten, { last: "level-1" });
  await send(page, { name: "last", value: "level-9" });
  for (const tab of [forgotten, third]) await tab.waitForFunction((key) => localStorage.getItem(key), keyOf("last.save.json"));
  await forgotten.goto("about:blank");
  await send(third, { name: "last", value: "level-2" });
  assert.equal(await useCopy(third, "This tab's saves", "Use the other tab's"), "none level-9");
  assert.equal(await useCopy(third, "The other version"), "none level-1");
}));

test("a tab that waits on its Play button starts from what was saved meanwhile", () => withPage({}, async (page) => {
  const waiting = await page.context().newPage();
  await waiting.goto(GAME);
  await button(waiting, "Play").waitFor();
  await visit(page);
  await saveBest(page, "4");
  await waiting.waitForFunction((key) => localStorage.getItem(key), keyOf("best.save.json"));
  assert.equal(await savesAfter(waiting, () => button(waiting, "Play").click()), "4 none");
}));

test("a save that could not be read is never replaced", () => withPage({}, async (page) => {
  await page.addInitScript(breakDatabaseOnRequest);
  const [damaged, newer] = [`{"format":"gamehost-sa${"v".repeat(500)}`, '{"format":"gamehost-save","version":99}'];
  await page.goto(GAME);
  await page.evaluate((files) => Object.assign(localStorage, files), { [keyOf("best.save.json")]: damaged, [keyOf("last.save.json")]: newer });
  await fillStorage(page);
  const before = await stored(page);

  // There is no room to set it aside, and room for the new save only in its place.
  assert.equal(await visit(page, `${GAME}?broken`), "none none");
  await saveBest(page, "1");
  await notice(page, "not keeping your saves");
  assert.deepEqual(await stored(page), before);

  await visit(page);
  await saveBest(page, "2");
  await send(page, { name: "last", value: "3" });
  assert.equal(await visit(page), "2 none");
  const files = Object.values(JSON.parse((await download(page)).buffer).files);
  assert.ok(files.includes(damaged) && files.includes(newer));
}));

test("what a visit could not read from IndexedDB comes back as a copy", () => withPage({}, async (page) => {
  await page.addInitScript(breakDatabaseOnRequest);
  await visit(page);
  await fillStorage(page);
  await saveBest(page, "100");
  assert.equal(await visit(page), "100 none");
  await page.evaluate(() => localStorage.removeItem("filler"));
  assert.equal(await visit(page, `${GAME}?broken`), "none none");
  await saveBest(page, "1");
  assert.equal(await visit(page), "1 none");
  await notice(page, "two versions");
  assert.equal(await useCopy(page, "The other version"), "100 none");
}));
