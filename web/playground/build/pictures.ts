// A picture of each example, which the playground's own runtime draws.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

import { encode } from "fast-png";

import { type Program, Runtime } from "../../page/runtime";
import { type Example, pictureOf } from "../project/library";
import { folderOf, nameOf } from "../project/paths";
import { write } from "./files";

const [WIDTH, HEIGHT] = [640, 480];
const TICKS = 90;

/** Without the black bars around the game. */
function cropped(pixels: Uint8Array): Uint8Array {
  const isLit = (x: number, y: number): boolean => pixels.subarray((y * WIDTH + x) * 4, (y * WIDTH + x) * 4 + 3).some((part) => part > 0);
  const [xs, ys] = [[...Array(WIDTH).keys()], [...Array(HEIGHT).keys()]];
  const margin = (places: number[], isUsed: (place: number) => boolean): number =>
    Math.min(places.findIndex((place) => isUsed(place) || isUsed(places.length - 1 - place)) >>> 0, places.length / 4);
  const [left, top] = [margin(xs, (x) => ys.some((y) => isLit(x, y))), margin(ys, (y) => xs.some((x) => isLit(x, y)))];
  const rows = ys.slice(top, HEIGHT - top).map((y) => pixels.subarray((y * WIDTH + left) * 4, ((y + 1) * WIDTH - left) * 4));
  return encode({ width: WIDTH - 2 * left, height: rows.length, data: Buffer.concat(rows) });
}

async function draw(program: Program, { origin, paths }: Example): Promise<Uint8Array> {
  const runtime = await Runtime.start(program);
  let pixels = new Uint8Array();
  runtime.listener = (notice, bytes): void => {
    if (notice.kind === "pixels") pixels = bytes.slice();
    if (notice.kind === "status" && notice.problem) throw new Error(`${origin}: ${notice.problem.message}`);
  };
  for (const file of [origin, ...paths]) runtime.request({ file: { path: file.slice(folderOf(origin).length) } }, fs.readFileSync(file));
  runtime.request({ start: { main: nameOf(origin), name: "game", seed: "1", control: true, entry: null } });
  runtime.request({ call: { line: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "step", params: { ticks: TICKS } }) } });
  // A game with a low `fps` skips some.
  while (pixels.length === 0) runtime.request({ frame: { size: [WIDTH, HEIGHT], density: 1, events: [], is_fullscreen: false } });
  return cropped(pixels);
}

export async function writePictures(site: string, examples: Example[]): Promise<void> {
  const glue = fs.readFileSync(path.join(site, "runtime.js"), "base64");
  const { default: create } = (await import(`data:text/javascript;base64,${glue}`)) as { default: Program["create"] };
  const unpacked = execFileSync("xz", ["--decompress", "--stdout", path.join(site, "runtime.wasm.xz")], { maxBuffer: Infinity });
  const program = { create, module: await WebAssembly.compile(unpacked) };
  // Both languages' examples look the same.
  for (const [file, example] of new Map([...examples].reverse().map((example) => [pictureOf(example.origin), example]))) {
    const isCurrent = fs.existsSync(path.join(site, file)) && fs.statSync(path.join(site, file)).mtimeMs > fs.statSync(example.origin).mtimeMs;
    if (!isCurrent) write(site, file, await draw(program, example));
  }
}
