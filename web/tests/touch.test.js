// Games on a phone, played by touch alone.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import { call, close, frames, pack, packFile, until, withPage } from "./browser.js";
import { checkout, show } from "./support.js";

after(close);

const UPRIGHT = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };
/** Places on the pad in that window. */
const [LEFT, RIGHT, DOWN] = [[45, 644], [135, 644], [90, 690]];
const [ONLY_BUTTON, FIRST_BUTTON, SECOND_BUTTON, CORNER] = [[306, 644], [336, 640], [256, 680], [362, 28]];

class Phone {
  fingers = new Map();

  /** The game waits for `step`, so that nothing depends on the machine's speed. */
  static async start(page, address) {
    const phone = Object.assign(new Phone(), { page, session: await page.context().newCDPSession(page) });
    await page.goto(`${address}?control&seed=1`);
    await page.waitForFunction(() => window.gamehost);
    await phone.step(1);
    await phone.tap([4, 300]);
    return phone;
  }

  async step(ticks) {
    await frames(this.page);
    const { world } = await call(this.page, "step", { ticks });
    await frames(this.page);
    return world;
  }

  async hold([x, y], id = 0) {
    const type = this.fingers.has(id) ? "touchMove" : "touchStart";
    this.fingers.set(id, { x, y, id });
    await this.session.send("Input.dispatchTouchEvent", { type, touchPoints: [...this.fingers.values()] });
    await frames(this.page);
  }

  async lift() {
    this.fingers.clear();
    await this.session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  async tap(place, ticks = 2) {
    await this.hold(place);
    await this.lift();
    return this.step(ticks);
  }

  ask(code) {
    return call(this.page, "eval", { code });
  }

  async look(name) {
    show(`phone-${name}`, await this.page.screenshot());
  }

  /** Where a point of the picture is on the screen. The picture is whatever is not black down the left of the middle. */
  async locate([x, y], width) {
    const [left, top, right] = await this.page.evaluate(() => {
      const canvas = document.querySelector("canvas");
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const isLit = (x, y) => data.subarray((y * canvas.width + x) * 4, (y * canvas.width + x) * 4 + 3).some((part) => part > 0);
      const top = [...Array(canvas.height).keys()].find((y) => isLit(canvas.width >> 1, y));
      const lit = [...Array(canvas.width).keys()].filter((x) => isLit(x, top + 60));
      return [lit[0], top, lit.at(-1) + 1];
    });
    return [left + (x * (right - left)) / width, top + (y * (right - left)) / width];
  }
}

/** Starts it with a tap on the picture, and holds one control. Gives the worlds before and after. */
async function startAndHold(phone, place, ticks = 20) {
  const before = await phone.tap([195, 280], 70);
  assert.equal(before.phase, "play");
  await phone.hold(place);
  return [before, await phone.step(ticks)];
}

/** How each game in `scripts/` is played, by its name. */
const PLAYS = {
  async bouncing_ball(phone) {
    const ball = await phone.tap(await phone.locate([500, 100], 640), 1);
    assert.ok(Math.hypot(ball.x - 500, ball.y - 100) < 4, JSON.stringify(ball));
  },
  async following_eyes(phone) {
    const { left } = await phone.tap(await phone.locate([240, 260], 640));
    assert.ok(Math.hypot(left.x - 240, left.y - 260) < 4);
  },
  async breakout(phone) {
    const [before, now] = await startAndHold(phone, LEFT);
    assert.ok(now.paddle.x < before.paddle.x - 50);
  },
  async pong(phone) {
    const [before, now] = await startAndHold(phone, DOWN);
    assert.ok(now.player.y > before.player.y + 50);
  },
  async snake(phone) {
    await phone.tap([195, 280]);
    await phone.hold(DOWN);
    const { body } = await phone.step(40);
    assert.ok(body[0].y > body.at(-1).y);
  },
  async space_invaders(phone) {
    const [before] = await startAndHold(phone, RIGHT);
    await phone.hold(ONLY_BUTTON, 1);
    const now = await phone.step(3);
    assert.ok(now.ship.x > before.ship.x + 30 && now.ship.reload > 0, "two thumbs at once");
  },
  async tetris(phone) {
    const [before, now] = await startAndHold(phone, LEFT);
    assert.notDeepEqual(now.piece, before.piece);
    await phone.lift();
    assert.ok((await phone.tap([FIRST_BUTTON[0], FIRST_BUTTON[1] - 80])).score > 0, "a drop scores");
  },
  async flappy_bird(phone) {
    const before = await phone.tap([195, 280], 20);
    const now = await phone.tap(ONLY_BUTTON, 8);
    assert.ok(now.phase === "play" && now.bird.y < before.bird.y);
  },
  async arena(phone) {
    const [before] = (await phone.step(1)).space.bodies;
    await phone.hold(RIGHT);
    await phone.step(10);
    await phone.hold(FIRST_BUTTON, 1);
    const [now] = (await phone.step(3)).space.bodies;
    assert.ok(now.x > before.x && now.dashing > 0);
    await phone.hold(SECOND_BUTTON, 1);
  },
  async gems(phone) {
    await phone.step(120);
    await phone.tap(await phone.locate([320, 240], 640));
    assert.equal(await phone.ask("world.state.picked ~= nil"), true);
  },
  async platformer(phone) {
    const before = await phone.tap(await phone.locate([160, 79], 320), 30);
    assert.equal(await phone.ask("scene.current()"), "play");
    await phone.hold(RIGHT);
    await phone.hold(ONLY_BUTTON, 1);
    const { hero } = await phone.step(15);
    assert.ok(hero.x > before.hero.x + 10 && hero.y < before.hero.y - 20);
  },
  async slingshot(phone) {
    await phone.step(400);
    const before = await phone.step(1);
    await phone.hold(await phone.locate([80, 342], 800));
    await phone.step(2);
    await phone.hold(await phone.locate([22, 354], 800));
    await phone.step(2);
    await phone.lift();
    const now = await phone.step(30);
    assert.deepEqual([now.mode, now.shots], ["flying", before.shots - 1]);
  },
  async survivors(phone) {
    await phone.tap(await phone.locate([240, 165], 480));
    await phone.hold(RIGHT);
    assert.ok((await phone.step(60)).hero.x > 20);
  },
  async comets(phone) {
    const tapItem = async (menu, id, across = 0.5) => {
      const box = await phone.ask(`ui.box(${menu}, "${id}")`);
      return phone.tap(await phone.locate([box.x + box.w * across, box.y + box.h / 2], 360), 35);
    };
    await phone.look("comets-title");
    await tapItem("title_menu()", "Options");
    await tapItem("options_menu(world.settings)", "speed", 0.95);
    assert.deepEqual((await tapItem("options_menu(world.settings)", "lives", 0.56)).settings, { speed: "Wild", lives: 1 });
    await phone.look("comets-options");
    await tapItem("options_menu(world.settings)", "Back");
    await tapItem("title_menu()", "Play");
    let world = await phone.step(100);
    await phone.hold(world.comets[0].x < world.x ? LEFT : RIGHT);
    await phone.step(Math.round(Math.abs(world.comets[0].x - world.x) / 4));
    await phone.lift();
    await phone.hold(ONLY_BUTTON);
    world = await phone.step(40);
    assert.ok(world.score > 0);
    await phone.look("comets-play");
    await phone.lift();

    await call(phone.page, "resume");
    await phone.hold(CORNER);
    await phone.lift();
    await frames(phone.page);
    const tick = async () => (await call(phone.page, "state")).tick;
    const pausedAt = await tick();
    await frames(phone.page, 10);
    assert.equal(await tick(), pausedAt);
    await phone.look("comets-pause");
    await phone.hold([195, 292]);
    await phone.lift();
    await until(phone.page, async () => (await tick()) > pausedAt);
    await call(phone.page, "pause");

    await phone.step(600);
    assert.equal(await phone.ask("scene.current()"), "main.lua:over");
    await phone.look("comets-over");
    assert.equal((await tapItem("over_menu(world)", "Again")).lives, 1);
  },
};

for (const file of fs.readdirSync(path.join(checkout, "scripts")).filter((name) => !/_test\.|snapshots/.test(name))) {
  test(`${file} is started and played by touch`, () => withPage(UPRIGHT, async (page) => {
    const phone = await Phone.start(page, packFile(path.join(checkout, "scripts", file)));
    await PLAYS[path.parse(file).name](phone);
    await phone.look(file);
  }));
}

for (const deviceScaleFactor of [2, 3]) {
  test(`the survivors game fills the width of a phone with ${deviceScaleFactor} pixels to a point`, () => {
    return withPage({ ...UPRIGHT, deviceScaleFactor }, async (page) => {
      const phone = await Phone.start(page, packFile(path.join(checkout, "scripts/survivors")));
      await phone.look(`survivors-${deviceScaleFactor}x`);
      const [[left], [right]] = [await phone.locate([0, 0], 480), await phone.locate([480, 0], 480)];
      assert.deepEqual([left, right], [0, 390 * deviceScaleFactor]);
    });
  });
}

test("on its side, the pad is beside the picture, and the tap on Play has shown it", () => {
  return withPage({ ...UPRIGHT, viewport: { width: 844, height: 390 }, deviceScaleFactor: 2 }, async (page) => {
    const game = `config = { actions = { left = "left", right = "right", jump = "space" } }
      function init() return 0 end function tick(n) return n end function draw() end
      function on_action(n, name) print(name) return n end`;
    await page.goto(pack("main.lua", game));
    await page.getByRole("button", { name: "Play" }).tap();
    await page.waitForFunction(() => window.gamehost);
    await frames(page, 5);
    await page.touchscreen.tap(760, 274);
    await until(page, () => page.lines.includes("jump"));
    show("phone-side", await page.screenshot());
  });
});

test("a tap on a field brings the keyboard, which types, erases and pastes", () => withPage(UPRIGHT, async (page) => {
  const game = `local function menu(name) return { id = "m", items = { { field = "", value = name } } } end
    function init() return "" end function draw(name) ui.draw(menu(name)) end
    function tick(name) return select(2, ui.update(menu(name))) or name end`;
  const phone = await Phone.start(page, pack("main.lua", game));
  const isEditable = () => page.evaluate(() => document.activeElement.tagName === "TEXTAREA" && !document.activeElement.readOnly);
  assert.equal(await isEditable(), false);
  await phone.tap([195, 380]);
  assert.equal(await isEditable(), true);
  await page.keyboard.insertText("Zoë, pasted!");
  await page.evaluate(() => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: "Backspace" })));
  assert.equal(await phone.step(1), "Zoë, pasted");
}));
