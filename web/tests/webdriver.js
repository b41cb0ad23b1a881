// Firefox or WebKitGTK in a window on the X display, through WebDriver. Playwright drives only its own builds of those.

import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { text } from "node:stream/consumers";

import { found } from "./machines.js";
import { interceptors, otherOrigin, otherSite, site } from "./site.js";
import { folder, write } from "./support.js";
import { Page } from "./webdriver-page.js";

const { program, flags, windowClass, capabilities } = {
  firefox: {
    program: "geckodriver",
    windowClass: "firefox",
    flags: ["--host=127.0.0.1", "--websocket-port=0", `--profile-root=${folder}`],
    capabilities: {
      "moz:firefoxOptions": {
        // The last two undo what geckodriver sets, so that focus and sound are as a player has them.
        prefs: { "webgl.force-enabled": true, "focusmanager.testmode": false, "media.autoplay.default": 1 },
      },
    },
  },
  webkit: { program: "WebKitWebDriver", windowClass: "MiniBrowser", flags: ["--host=127.0.0.1"], capabilities: {} },
}[process.env.GAMEHOST_BROWSER];

async function freePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

const home = path.dirname(write("home/empty", ""));
const speaker = path.join(home, "speaker");
const env = { XAUTHORITY: path.join(process.env.HOME, ".Xauthority"), ...process.env, HOME: home, PULSE_SERVER: `unix:${speaker}` };
for (const kind of ["CACHE", "CONFIG", "DATA"]) delete env[`XDG_${kind}_HOME`];
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

/** It has a group of its own, so that what it starts ends with it. */
async function keepRunning(program, flags, more) {
  const child = spawn(program, flags, { env: { ...env, ...more }, stdio: "ignore", detached: true });
  await once(child, "spawn");
  child.unref();
  process.prependListener("exit", () => child.exitCode === null && process.kill(-child.pid, "SIGKILL"));
}

// Firefox starts no sound without a device. This one plays to nowhere.
const modules = ["module-null-sink norewinds=1", `module-native-protocol-unix socket=${speaker} auth-anonymous=1`];
await keepRunning("pulseaudio", ["-n", "--exit-idle-time=-1", "--use-pid-file=no", ...modules.map((module) => `--load=${module}`)], { XDG_RUNTIME_DIR: home });
await found(() => fs.existsSync(speaker));
const port = await freePort();
await keepRunning(program, [`--port=${port}`, ...flags]);

async function send(method, route, body) {
  const response = await fetch(`http://127.0.0.1:${port}/${route}`, { method, headers: { "content-type": "application/json" }, body: JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${route.split("/").slice(2).join("/")}: ${value.error}: ${value.message}`);
  return value;
}

await found(() => send("GET", "status").catch(() => false));
const timeouts = { script: 120_000, pageLoad: 60_000 };
const { sessionId } = await send("POST", "session", { capabilities: { alwaysMatch: { timeouts, ...capabilities } } });
const command = (method, route, body) => send(method, `session/${sessionId}/${route}`, body);

export const close = () => send("DELETE", `session/${sessionId}`);

/** Runs first in each page. WebDriver gives no console and no errors, so the page posts them, and waits to keep them in order. */
function report() {
  const post = (kind, text) => {
    const request = new XMLHttpRequest();
    request.open("POST", `/report/${kind}`, false);
    try {
      request.send(text);
    } catch {
      // The page is leaving.
    }
  };
  for (const method of ["log", "warn", "error"]) console[method] = (...parts) => post("line", parts.join(" "));
  addEventListener("error", (event) => post("error", event.message));
  addEventListener("unhandledrejection", (event) => post("error", String(event.reason)));
}

async function forgetAll() {
  localStorage.clear();
  sessionStorage.clear();
  for (const { name } of await indexedDB.databases()) indexedDB.deleteDatabase(name);
  for (const worker of (await navigator.serviceWorker?.getRegistrations()) ?? []) await worker.unregister();
  for (const name of (await window.caches?.keys()) ?? []) await caches.delete(name);
}

write("blank.html", "<!doctype html>");

/** A browser takes seconds to start, so each test has the same tab, emptied. Of the options, it takes `viewport`. */
export async function newPage({ viewport }, errors) {
  const page = new Page(command);
  await page.addInitScript(report);
  const intercept = (exchange) => {
    const { name, request, response, bytes } = exchange;
    if (name.startsWith("/report/")) {
      return text(request).then((said) => {
        if (name === "/report/line") page.lines.push(said);
        else errors.push(new Error(said));
        response.writeHead(204).end();
      }, () => undefined);
    }
    const scripts = page.initScripts.map((script) => `<script>${script}</script>`).join("");
    if (bytes && name.endsWith(".html")) exchange.bytes = String(bytes).replace(/^(<!doctype html>)?/i, (doctype) => `${doctype}<meta charset="utf-8">${scripts}`);
  };
  await page.goto(`${site}/blank.html`);
  await page.setViewportSize(viewport);
  // No window manager gives the window the keyboard.
  await page.xdotool("search", "--onlyvisible", "--class", windowClass, "windowfocus", "--sync");
  interceptors.add(intercept);
  return {
    page,
    async leave() {
      interceptors.delete(intercept);
      await command("DELETE", "actions");
      await page.xdotool("mouseup", 1, "mouseup", 2, "mouseup", 3);
      for (const origin of [otherSite, otherOrigin, site].filter((origin) => origin === site || page.visited.has(origin))) {
        await page.goto(`${origin}/blank.html`);
        await page.evaluate(forgetAll);
      }
    },
  };
}
