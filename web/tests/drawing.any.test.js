// Both renderers, and what a GPU may refuse.

import assert from "node:assert/strict";
import path from "node:path";
import { after, test } from "node:test";

import { PNG } from "pngjs";

import { call, canvasPicture, close, open, packFile, step, withPage } from "./browser.js";
import { checkout, differing, DRAWINGS, show, write } from "./support.js";

after(close);

const PLATFORMER = packFile(path.join(checkout, "scripts/platformer"));
const WIDE = { viewport: { width: 640, height: 360 } };

async function platformer(page, renderer) {
  await open(page, `${PLATFORMER}?control&seed=0&renderer=${renderer}`);
  await call(page, "resume");
  await call(page, "seek", { tick: 100 });
  return show(renderer, await canvasPicture(page));
}

/** A canvas that the rasteriser draws on can have no WebGL. */
const isOnGpu = (page) => page.evaluate(() => [...document.querySelectorAll("canvas")].every((canvas) => canvas.getContext("webgl2")));

test("WebGL draws what the rasteriser does, which stands in while its context is lost", () => withPage(WIDE, async (page) => {
  const [software, gpu] = [await platformer(page, "software"), await platformer(page, "gpu")];
  assert.ok(await isOnGpu(page));
  assert.ok(differing(software, gpu, 3) <= 10, `${differing(software, gpu, 3)} pixels differ`);
  const change = (method, event) => page.evaluate(([method, event]) => new Promise((resolve) => {
    const canvas = document.querySelector("canvas");
    window.loss ??= canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    canvas.addEventListener(event, () => resolve());
    window.loss[method]();
  }), [method, event]);
  await change("loseContext", "webglcontextlost");
  assert.equal(differing(await canvasPicture(page), software), 0);
  await change("restoreContext", "webglcontextrestored");
  assert.equal(differing(await canvasPicture(page), gpu), 0);
  assert.ok(await isOnGpu(page));
}));

test("where the driver refuses our shaders, the rasteriser draws, and takes the mouse", () => withPage(WIDE, async (page) => {
  const software = await platformer(page, "software");
  await page.addInitScript(() => {
    const { shaderSource } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.shaderSource = function (shader, source) {
      shaderSource.call(this, shader, `${source} refused`);
    };
  });
  assert.equal(differing(await platformer(page, "gpu"), software), 0);
  assert.ok(page.lines.some((line) => line.includes("drawing without the GPU")));
  await page.mouse.click(100, 60);
  await step(page);
  assert.deepEqual(await call(page, "eval", { code: "input.mouse()" }), { x: 50, y: 30 });
}));

test("an image that is wider than a phone's largest texture is drawn", () => withPage({}, async (page) => {
  const strip = new PNG({ width: 6000, height: 40 });
  for (let place = 0; place < 6000 * 40; place++) strip.data.set(place % 6000 < 5800 ? [255, 0, 0, 255] : [0, 255, 0, 255], place * 4);
  write("strip/strip.png", PNG.sync.write(strip));
  const address = packFile(write("strip/main.lua", `config = { background = 0x0000ff } function init() return 0 end function tick(n) return n end
    function draw() gfx.sprite("strip.png", -5600, 0) end`));
  await page.addInitScript(() => {
    const { getParameter, texImage2D } = WebGL2RenderingContext.prototype;
    Object.assign(WebGL2RenderingContext.prototype, {
      getParameter(name) {
        return name === this.MAX_TEXTURE_SIZE ? 4096 : getParameter.call(this, name);
      },
      texImage2D(target, level, format, width, ...rest) {
        if (width <= 4096) texImage2D.call(this, target, level, format, width, ...rest);
      },
    });
  });
  await open(page, `${address}?control&renderer=gpu`);
  const { data } = PNG.sync.read(await canvasPicture(page));
  const colours = [100, 300, 500].map((x) => [...data.subarray((20 * 640 + x) * 4, (20 * 640 + x) * 4 + 3)]);
  assert.deepEqual(colours, [[255, 0, 0], [0, 255, 0], [0, 0, 255]]);
}));

for (const name of DRAWINGS) {
  test(`WebGL draws ${name} as the rasteriser does`, () => withPage({ viewport: { width: 640, height: 480 } }, async (page) => {
    const address = packFile(path.join(checkout, "examples", name));
    const pictures = { software: [], gpu: [] };
    for (const [renderer, kept] of Object.entries(pictures)) {
      await open(page, `${address}?control&seed=0&renderer=${renderer}`);
      for (let turn = 0; turn < (name === "shaders.lua" ? 7 : 1); turn++) {
        await step(page, 80);
        kept.push(show(`${name}-${turn}-${renderer}`, await canvasPicture(page)));
        await page.keyboard.press("Space");
      }
    }
    assert.ok(await isOnGpu(page));
    const counts = pictures.gpu.map((picture, turn) => differing(picture, pictures.software[turn], 4));
    assert.ok(Math.max(...counts) <= 640 * 480 * 0.002, `${counts} pixels differ`);
    assert.deepEqual(page.lines.filter((line) => line.includes("warning")), []);
  }));
}
