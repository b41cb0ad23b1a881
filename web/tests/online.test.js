// Rooms with a browser in them, in Chromium.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import { button, call, close, INSECURE_HOST, open, pack, PHONE, withPage } from "./browser.js";
import { assertOneWorld, found, killAll, LOOPBACK, start } from "./machines.js";
import { checkout, show, write } from "./support.js";

after(() => {
  killAll();
  return close();
});

const party = (language) => fs.readFileSync(path.join(checkout, `tests/online/party.${language}`), "utf8");

async function host(main, source) {
  const machine = start("run", write(`party/${main}`, source), "--headless", "--control", "--host", ...LOOPBACK);
  await machine.call("resume");
  return { machine, link: await machine.said("Join") };
}

function setHidden(page, hidden) {
  return page.evaluate((hidden) => {
    if (hidden) Object.defineProperty(document, "hidden", { value: true, configurable: true });
    else delete document.hidden;
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);
}

for (const language of ["lua", "rhai"]) {
  test(`a browser joins a desktop's room in ${language}, and keeps its seat`, () => withPage({}, async (page) => {
    const { machine, link } = await host(`main.${language}`, party(language));
    // As on a home network, where a page lacks all that needs https.
    await open(page, `${link.replace("127.0.0.1", INSECURE_HOST)}?control`);
    const fire = async (shots) => {
      // There is no state until the room has sent its world, and no input is taken until the page has caught up.
      const { tick } = await machine.call("state");
      await found(() => call(page, "state").then((state) => state.tick > tick + 5 && state.world.players["2"], () => false));
      await page.keyboard.press("Space");
      await found(async () => (await machine.world()).shots === shots);
    };
    await fire(1);

    await setHidden(page, true);
    const { tick } = await machine.call("state");
    await found(async () => (await call(page, "state")).tick > tick + 10);
    await setHidden(page, false);
    await fire(2);

    await page.reload();
    await page.waitForFunction(() => window.gamehost);
    await fire(3);
    await machine.call("pause");
    const world = await assertOneWorld(() => machine.call("state"), () => call(page, "state"));
    assert.equal(world.joined, "+1+2");
    machine.child.kill("SIGKILL");
  }));
}

test("on a phone a guest gives a name, another watches, and a closed tab leaves", () => withPage(PHONE, async (page) => {
  const source = party("lua").replace("world.joined ..= `+{player}`", "$& world.name = players.name(player)");
  const { machine, link } = await host("named.lua", source);
  const watcher = await page.context().newPage();
  await watcher.goto(link);
  await button(watcher, "Watch").click();
  await found(async () => (await watcher.title()) !== "Join a game");

  await page.goto(link);
  await page.getByLabel("Your name").tap();
  await page.getByLabel("Your name").pressSequentially("<b>Ada L</b>");
  show("join-phone", await page.screenshot());
  await page.keyboard.press("Enter");
  await found(async () => (await machine.world()).name === "<b>Ada L</b>");
  show("joined-phone", await page.screenshot());
  const { tick } = await machine.call("state");
  await page.close({ runBeforeUnload: true });
  const left = await found(async () => [await machine.call("state")].find(({ world }) => world.joined === "+1+2-2"));
  // A seat whose connection only drops is kept for a minute, of 30 ticks a second.
  assert.ok(left.tick - tick < 30 * 40);
  machine.child.kill("SIGKILL");
}));

test("a packed page hosts while it is hidden, and another joins it", () => withPage({}, async (page) => {
  const relay = await start("relay", ...LOOPBACK).said("Listening");
  const address = pack("main.lua", party("lua").replace("config = {", `config = { id = "party", relay = "${relay}",`));
  await open(page, `${address}?host&control`);
  await call(page, "resume");
  const link = await found(() => page.getByLabel("The link to this room").inputValue());
  show("hosting", await page.screenshot());
  await setHidden(page, true);

  const guest = await page.context().newPage();
  await open(guest, `${address}?control&join=${link.split("/").at(-1)}`);
  await found(async () => (await call(guest, "state")).world.joined === "+1+2");
  await guest.keyboard.press("Space");
  await found(async () => (await call(page, "state")).world.shots === 1);
  await call(page, "pause");
  await assertOneWorld(() => call(page, "state"), () => call(guest, "state"));
}));

test("a wrong code, a relay that is down and a room that has closed each say so", () => withPage(PHONE, async (page) => {
  const relay = start("relay", "--drain-seconds", "0", ...LOOPBACK);
  const url = await relay.said("Listening");
  await page.goto(url);
  await page.getByText(`--relay ${url}`).waitFor();
  show("relay-home", await page.screenshot());
  await page.goto(`${url}/0123456789ab`);
  await page.getByRole("heading", { name: "There is no such room" }).waitFor();
  show("wrong-code", await page.screenshot());

  const link = await start("run", write("party/main.lua", party("lua")), "--headless", "--host", "--relay", url).said("Join");
  await page.goto(link);
  await button(page, "Join").click();
  await found(async () => (await page.title()) !== "Join a game");
  relay.child.kill("SIGTERM");
  await page.getByText("The room has closed").waitFor();
  await found(() => relay.child.exitCode === 0);
  await button(page, "Join").click();
  await page.getByText("Cannot reach the relay").waitFor();
  show("relay-down", await page.screenshot());
}));
