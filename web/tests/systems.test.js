// Windows under Wine, and ARM64 under QEMU.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { after, describe, test } from "node:test";

import { checkout, differing, folder, gamehost, GAMES, record, show, write } from "./support.js";

const env = { ...process.env, WINEDEBUG: "-all", SDL_AUDIODRIVER: "dummy", XDG_DATA_HOME: "" };
const run = (command, ...args) => execFileSync(command, args, { cwd: folder, env, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 30, timeout: 900_000 });
const read = (name) => fs.readFileSync(path.join(folder, name));

function playsLikeLinux(there) {
  for (const game of GAMES) {
    test(`a replay of ${game} gives Linux's worlds and pixels`, () => {
      const { replay, world, picture } = record(game);
      assert.deepEqual(JSON.parse(there("replay", replay, "--headless", "--print-world", "--screenshot", "there.png", "--timeout-ms", "0")), world);
      assert.equal(differing(read("there.png"), picture), 0);
    });
  }
  for (const tests of ["scripts", "examples", "tests/scenarios"]) {
    test(`the tests in ${tests} pass`, () => {
      assert.match(there("test", path.relative(folder, path.join(checkout, tests)), "--timeout-ms", "0"), / 0 failed/);
    });
  }
}

describe("ARM64", { skip: !process.env.GAMEHOST_ARM }, () => {
  playsLikeLinux((...args) => run("qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", process.env.GAMEHOST_ARM, ...args));
});

describe("Windows", { skip: !process.env.WINEPREFIX }, () => {
  const tool = path.join(process.env.GAMEHOST_RUNTIMES, "windows/gamehost.exe");
  after(() => run("wineserver", "--wait"));
  playsLikeLinux((...args) => run("wine", tool, ...args));

  test("paths in messages are plain", () => {
    write("bad/main.lua", "function init() return {} end function tick() error('boom') end function draw() end");
    const flags = ["--headless", "--ticks", "2", "--save-dir", "saves"];
    assert.throws(() => run("wine", tool, "run", "bad", ...flags), ({ stderr }) => /main\.lua:1: boom/.test(stderr) && !stderr.includes("\\\\?\\"));
    fs.rmSync(path.join(folder, "bad"), { recursive: true });
    assert.throws(() => run("wine", tool, "replay", "saves/crashes/crash-1.replay"), ({ stderr }) => stderr.includes("is not at bad\\main.lua"));
  });

  test("a packed game has its icon and no console, needs only Windows' files, and works when signed", () => {
    gamehost("pack", path.join(checkout, "scripts/platformer"), "--target", "windows", "-o", "fox");
    const headers = run("x86_64-w64-mingw32-objdump", "-p", "fox.exe");
    assert.match(headers, /Subsystem.*Windows GUI/);
    // objdump lists resources only from a section named .rsrc. The kinds 3 and 14 are icons, and a group of them.
    const start = /Entry 2 0*([0-9a-f]+) .*Resource Directory/.exec(headers)[1];
    const offset = new RegExp(`\\s0*${start}\\s+([0-9a-f]{8})\\s+2\\*`).exec(run("x86_64-w64-mingw32-objdump", "-h", "--adjust-vma=-0x140000000", "fox.exe"))[1];
    assert.deepEqual([16, 24].map((entry) => read("fox.exe").readUInt32LE(parseInt(offset, 16) + entry)), [3, 14]);
    assert.doesNotMatch(headers, /DLL Name: (lib|SDL)/);
    run("openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=test", "-keyout", "key.pem", "-out", "cert.pem");
    run("osslsigncode", "sign", "-certs", "cert.pem", "-key", "key.pem", "-in", "fox.exe", "-out", "signed.exe");
    assert.equal(JSON.parse(run("wine", "signed.exe", "--headless", "--ticks", "5", "--print-world")).level, 1);
  });

  test("the packed platformer plays in a window, with real keys", async () => {
    gamehost("pack", path.join(checkout, "scripts/platformer"), "--target", "windows", "-o", "fox.exe");
    const game = spawn("wine", ["fox.exe", "--control", "--save-dir", "fox-saves"], { cwd: folder, env, stdio: ["pipe", "pipe", "inherit"] });
    const lines = createInterface(game.stdout)[Symbol.asyncIterator]();
    const call = async (method) => {
      game.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method })}\n`);
      return JSON.parse((await lines.next()).value).result;
    };
    const pressUntil = async (verb, key, isDone) => {
      for (const deadline = Date.now() + 60_000; !isDone((await call("state")).world); ) {
        assert.ok(Date.now() < deadline, `${key} did nothing`);
        run("xdotool", verb, key);
      }
    };
    try {
      await lines.next();
      const start = (await call("resume")).world.hero.x;
      const window = run("xdotool", "search", "--sync", "--onlyvisible", "--name", "Foxtrot").trim();
      run("xdotool", "windowfocus", "--sync", window);
      await pressUntil("key", "Return", (world) => world.time > 0);
      await pressUntil("keydown", "Right", (world) => world.hero.x > start + 40);
      run("xdotool", "keyup", "Right");
      if (process.env.SCREENSHOTS) show("wine", execFileSync("import", ["-window", window, "png:-"]));
      await call("quit");
      assert.deepEqual(await once(game, "exit"), [0, null]);
    } finally {
      game.kill();
    }
  });
});
