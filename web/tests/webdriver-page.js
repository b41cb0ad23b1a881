// The part of Playwright's page that the tests of every browser use, over WebDriver.

import { execFile } from "node:child_process";
import { promisify } from "node:util";

import { found } from "./machines.js";

/** WebDriver's characters for the keys that type nothing. */
const KEYS = {
  Backspace: "\uE003", Tab: "\uE004", Enter: "\uE006", Shift: "\uE008", Control: "\uE009", Alt: "\uE00A", Escape: "\uE00C",
  PageUp: "\uE00E", PageDown: "\uE00F", End: "\uE010", Home: "\uE011", ArrowLeft: "\uE012", ArrowUp: "\uE013",
  ArrowRight: "\uE014", ArrowDown: "\uE015", Delete: "\uE017", NumpadAdd: "\uE025", Meta: "\uE03D", ShiftRight: "\uE050",
  Space: " ", Backquote: "`",
  ...Object.fromEntries(Array.from({ length: 12 }, (_, place) => [`F${place + 1}`, String.fromCharCode(0xe031 + place)])),
};
const keyValue = (key) => KEYS[key] ?? key.replace(/^(?:Key|Digit)(.)$/, (_, letter) => letter.toLowerCase());
const keysym = (key) => ({ Space: "space", Enter: "Return", PageDown: "Next" })[key] ?? (/^Key.$/.test(key) ? keyValue(key) : key.replace("Arrow", ""));
/** X11's numbers. */
const BUTTONS = { left: 1, middle: 2, right: 3 };
const ROLES = { button: "button", link: "a[href]", progressbar: "progress", dialog: "dialog", textbox: "input, textarea" };

/** In the page: the first element that is shown and that each of `steps` leads to, as its middle and its text. */
function locate({ steps, scrolls }) {
  let elements = [document];
  for (const { css, name, exact, text } of steps) {
    const matches = (words, wanted) => (exact ? words.trim() === wanted : words.includes(wanted));
    if (css) elements = elements.flatMap((element) => [...element.querySelectorAll(css)]);
    if (name) elements = elements.filter((element) => matches(element.ariaLabel ?? element.textContent, name));
    if (text) {
      const has = (element) => element.textContent?.includes(text) && element.tagName !== "SCRIPT";
      elements = elements.flatMap((element) => [element, ...element.querySelectorAll("*")]);
      elements = elements.filter((element) => has(element) && ![...element.children].some(has));
    }
  }
  const element = elements.find((element) => element.checkVisibility({ visibilityProperty: true }));
  if (!element) return null;
  if (scrolls) element.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x, y, width, height, text: element.textContent, value: element.value };
}

class Locator {
  constructor(frame, steps) {
    Object.assign(this, { frame, steps });
  }

  locator = (css) => new Locator(this.frame, [...this.steps, { css }]);
  getByText = (text) => new Locator(this.frame, [...this.steps, { text }]);
  getByRole = (role, options) => new Locator(this.frame, [...this.steps, { css: `${ROLES[role] ?? role}, [role=${role}]`, ...options }]);
  isVisible = async () => (await this.frame.evaluate(locate, { steps: this.steps })) !== null;
  textContent = async () => (await this.find()).text;
  inputValue = async () => (await this.find()).value;
  boundingBox = () => this.find();

  async find(scrolls = false) {
    return found(() => this.frame.evaluate(locate, { steps: this.steps, scrolls })).catch((cause) => {
      throw new Error(`nothing is shown for ${JSON.stringify(this.steps)}`, { cause });
    });
  }

  async waitFor({ state } = {}) {
    await (state === "hidden" ? found(async () => !(await this.isVisible())) : this.find());
  }

  async click() {
    const { frame } = this;
    const { x, y, width, height } = await this.find(true);
    if (frame === frame.page) return frame.mouse.click(x + width / 2, y + height / 2);

    // WebDriver's input does not cross into another site's process, so an iframe gets the display's.
    const corner = await frame.page.locator("iframe").find();
    await frame.evaluate(() => {
      window.driven = {};
      for (const type of ["mousemove", "mouseup"]) addEventListener(type, () => (window.driven[type] = true), { capture: true, once: true });
    });
    let wobble = 0;
    await found(async () => {
      await frame.page.pointAt(corner.x + x + width / 2 + (wobble ^= 1), corner.y + y + height / 2);
      return frame.evaluate(() => window.driven.mousemove);
    });
    await frame.page.xdotool("click", 1);
    await frame.waitForFunction(() => window.driven.mouseup);
  }
}

/** In an iframe: runs what `askFrame` sends, once however often it comes. */
function answerParent() {
  const asked = new Set();
  addEventListener("message", async ({ data: { question, work, argument } }) => {
    if (!question || asked.has(question)) return;
    asked.add(question);
    const answer = await Promise.resolve(argument).then((0, eval)(`(${work})`)).then((value) => ({ value }), (error) => ({ error: String(error) }));
    parent.postMessage({ answered: question, json: JSON.stringify(answer) }, "*");
  });
}

/** In the page: asks until its iframe has loaded and answers. */
function askFrame(message) {
  const question = Math.random();
  const ask = () => window.frames[0].postMessage({ question, ...message }, "*");
  const timer = setInterval(ask, 100);
  ask();
  return new Promise((resolve) => addEventListener("message", ({ data }) => data.answered === question && resolve(data.json))).finally(() => clearInterval(timer));
}

function unpack(json) {
  const { value, error } = JSON.parse(json);
  if (error) throw new Error(error);
  return value;
}

class Frame {
  constructor(page) {
    this.page = page ?? this;
    const { locator, getByText, getByRole } = new Locator(this, []);
    Object.assign(this, { locator, getByText, getByRole });
  }

  waitForFunction(probe, argument) {
    return found(() => this.evaluate(`async (argument) => Boolean(await (${probe})(argument))`, argument)).catch((cause) => {
      throw new Error(`gave up waiting for ${probe}`, { cause });
    });
  }
}

/** A page's first iframe. It is reached by messages, because WebKit's driver gives the focus to a frame that it looks into. */
class InnerFrame extends Frame {
  async evaluate(work, argument) {
    return unpack(await this.page.evaluate(askFrame, { work: String(work), argument }));
  }
}

export class Page extends Frame {
  lines = [];
  initScripts = [`(${answerParent})()`];
  visited = new Set();
  inner = new InnerFrame(this);
  pointer = { x: 0, y: 0 };

  constructor(command) {
    super();
    this.command = command;
  }

  /** Values pass as JSON, since the drivers differ on the rest. */
  async evaluate(work, argument) {
    const script = `const [json, done] = arguments;
      Promise.resolve(JSON.parse(json).argument).then(${work})
        .then((value) => done(JSON.stringify({ value })), (error) => done(JSON.stringify({ error: String(error) })));`;
    return unpack(await this.command("POST", "execute/async", { script, args: [JSON.stringify({ argument })] }));
  }

  frames = () => [this, this.inner];
  frameLocator = () => this.inner;
  reload = () => this.command("POST", "refresh", {});
  title = () => this.command("GET", "title");
  addInitScript = async (script, argument) => void this.initScripts.push(`(${script})(${JSON.stringify(argument)})`);

  async goto(url) {
    this.visited.add(new URL(url).origin);
    await this.command("POST", "url", { url });
  }

  /** The window's frame is whatever its page does not fill. */
  async setViewportSize({ width, height }) {
    const inner = await this.evaluate(() => [innerWidth, innerHeight]);
    if (inner[0] === width && inner[1] === height) return;
    const outer = await this.command("GET", "window/rect");
    await this.command("POST", "window/rect", { width: outer.width - inner[0] + width, height: outer.height - inner[1] + height });
    await this.waitForFunction(([width, height]) => innerWidth === width && innerHeight === height, [width, height]);
  }

  async screenshot({ style = "" } = {}) {
    await this.evaluate(async (textContent) => {
      document.head.append(Object.assign(document.createElement("style"), { id: "hiding", textContent }));
      // WebKit gives the last frame that it has composed.
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    }, style);
    const picture = Buffer.from(await this.command("GET", "screenshot"), "base64");
    await this.evaluate(() => document.getElementById("hiding").remove());
    return picture;
  }

  /** The drivers do not give downloads, so this reads the link that a click on `target` follows. */
  async downloadBy(target) {
    await this.evaluate(() => {
      const read = async ({ download, href }) => (window.downloaded = [download, new Uint8Array(await (await fetch(href)).arrayBuffer()).join()]);
      window.downloaded = null;
      HTMLAnchorElement.prototype.click = function () {
        read(this);
      };
      addEventListener("click", (event) => event.target.download && read(event.target) && event.preventDefault(), { once: true });
    });
    await target.click();
    const [name, bytes] = await found(() => this.evaluate(() => window.downloaded));
    return { name, bytes: Buffer.from(bytes.split(",").map(Number)) };
  }

  act = (type, actions) => this.command("POST", "actions", { actions: [{ type, id: type, actions }] });

  keyboard = {
    down: (key) => this.act("key", [{ type: "keyDown", value: keyValue(key) }]),
    up: (key) => this.act("key", [{ type: "keyUp", value: keyValue(key) }]),
    press: async (chord) => {
      if (await this.evaluate(() => document.activeElement.tagName === "IFRAME")) return this.xdotool("key", keysym(chord));
      const values = chord.split(/(?<=.)\+/).map(keyValue);
      return this.act("key", [...values.map((value) => ({ type: "keyDown", value })), ...values.toReversed().map((value) => ({ type: "keyUp", value }))]);
    },
    type: (text) => this.act("key", [...text].flatMap((letter) => ["keyDown", "keyUp"].map((type) => ({ type, value: letter === "\n" ? KEYS.Enter : letter })))),
  };

  mouse = {
    move: (x, y) => this.pointAt(x, y),
    /** One notch of a real wheel, which WebDriver does not have. */
    wheel: async (_, deltaY) => {
      await this.pointAt(this.pointer.x, this.pointer.y);
      await this.xdotool("click", deltaY < 0 ? 4 : 5);
    },
    click: async (x, y) => {
      this.pointer = { x: Math.round(x), y: Math.round(y) };
      await this.act("pointer", [{ type: "pointerMove", ...this.pointer }, { type: "pointerDown", button: 0 }, { type: "pointerUp", button: 0 }]);
    },
    down: (options) => this.useButton("mousedown", options),
    up: (options) => this.useButton("mouseup", options),
  };

  /** Input from the display itself, which the browser's menus see too, as they do not see WebDriver's. It does not wait. */
  xdotool = (...words) => promisify(execFile)("xdotool", words.map(String), { timeout: 60_000 });

  /** By the display, since WebKit's driver holds only one button at a time. */
  async useButton(type, { button = "left" } = {}) {
    await this.evaluate((type) => {
      window.driven = false;
      addEventListener(type, () => (window.driven = true), { capture: true, once: true });
    }, type);
    await this.pointAt(this.pointer.x, this.pointer.y);
    await this.xdotool(type, BUTTONS[button]);
    await this.waitForFunction(() => window.driven);
  }

  /** The window is in the display's corner, with its bar on top. */
  async pointAt(x, y) {
    this.pointer = { x: Math.round(x), y: Math.round(y) };
    await this.xdotool("mousemove", this.pointer.x, this.pointer.y + (await this.evaluate(() => outerHeight - innerHeight)));
  }
}
