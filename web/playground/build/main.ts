// Writes the playground's site. `tools/playground` runs this in the checkout's root, with the runtimes' folder and the site's.

import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";

import { build, type Metafile } from "esbuild";

import { servedName } from "../tools/protocol";
import { filesIn, write } from "./files";
import { writeLibrary } from "./library";
import { writeManual } from "./manual";
import { writePictures } from "./pictures";

const SOURCE = "web/playground";
const COMMON = { bundle: true, minify: true, target: "es2022", metafile: true, legalComments: "none", logLevel: "warning" } as const;

const [runtimes = "", site = ""] = process.argv.slice(2);

/** Those of the packages that are bundled, after the runtime's. */
function licences(bundles: Metafile[]): string {
  const inputs = bundles.flatMap(({ inputs }) => Object.keys(inputs));
  const folders = new Set(inputs.flatMap((input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []));
  // A page has this one too, so the runtime's licences name it.
  const texts = [...folders].filter((folder) => !folder.endsWith("/xz-decompress")).sort().map((folder) => {
    const file = fs.readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    if (file === undefined) throw new Error(`${folder} has no licence file`);
    return `${folder.replace(/.*node_modules\//, "")}\n\n${fs.readFileSync(path.join(folder, file), "utf8")}`;
  });
  return [fs.readFileSync("host/src/pack/licences/web.txt", "utf8"), ...texts].join(`\n${"=".repeat(80)}\n`);
}

async function writeServiceWorker(): Promise<void> {
  const files = filesIn(site).filter((file) => file !== "offline.js").map((url) => {
    const revision = createHash("sha256").update(fs.readFileSync(path.join(site, url))).digest("base64");
    // A school's filter may answer with a page of its own, which must not be kept. Some hosts add to HTML.
    return { url, revision, integrity: url.endsWith(".html") ? undefined : `sha256-${revision}` };
  });
  const define = { FILES: JSON.stringify(files), "process.env.NODE_ENV": '"production"' };
  await build({ ...COMMON, entryPoints: [`${SOURCE}/offline/worker/main.ts`], outfile: path.join(site, "offline.js"), define });
}

for (const folder of ["library", "page", "manual"]) fs.rmSync(path.join(site, folder), { recursive: true, force: true });
fs.cpSync(path.join(runtimes, "playground"), site, { recursive: true });
for (const file of filesIn(path.join(runtimes, "web")).filter((file) => !file.startsWith("join."))) {
  write(site, `page/${servedName(file)}`, fs.readFileSync(path.join(runtimes, "web", file)));
}
fs.copyFileSync(`${SOURCE}/icon.svg`, path.join(site, "icon.svg"));
const bytes = String(fs.statSync(path.join(site, "runtime.wasm.xz")).size);
write(site, "index.html", fs.readFileSync(`${SOURCE}/index.html`, "utf8").replace("{{bytes}}", bytes));

const bundles = await Promise.all([
  build({ ...COMMON, entryPoints: [`${SOURCE}/main.tsx`], outfile: path.join(site, "playground.js"), loader: { ".lua": "text", ".svg": "dataurl" } }),
  build({ ...COMMON, entryPoints: [`${SOURCE}/styles/main.css`], outfile: path.join(site, "playground.css") }),
  build({ ...COMMON, entryPoints: [`${SOURCE}/tools/worker.ts`], outfile: path.join(site, "tools.js"), format: "esm" }),
  build({ ...COMMON, entryPoints: [`${SOURCE}/offline/worker/main.ts`], write: false }),
]);
write(site, "THIRD-PARTY-LICENSES.txt", licences(bundles.map(({ metafile }) => metafile)));
const examples = writeLibrary(site);
writeManual(site, examples);
await writePictures(site, examples);
await writeServiceWorker();
