// A static server with no special headers or types, and packed games on it.

import fs from "node:fs";
import http from "node:http";
import path from "node:path";

import { folder, gamehost, write } from "./support.js";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

/** Each is given `{ name, request, response, bytes }` before a file is sent. It may change `bytes`, or answer and return true. */
export const interceptors = new Set();

function serve(request, response) {
  const name = decodeURIComponent(new URL(request.url, "http://localhost").pathname).replace(/\/$/, "/index.html");
  fs.readFile(path.join(folder, name), (error, bytes) => {
    const exchange = { name, request, response, bytes };
    for (const intercept of interceptors) if (intercept(exchange)) return;
    response.writeHead(error ? 404 : 200, { "content-type": TYPES[path.extname(name)] ?? "application/octet-stream" }).end(exchange.bytes);
  });
}

const servers = [http.createServer(serve), http.createServer(serve)];
await Promise.all(servers.map((server) => new Promise((resolve) => server.listen(0, "127.0.0.1", resolve))));
/** The second is another origin of the same site, as Playwright's Chromium denies all storage to another site's iframe. */
export const [site, otherOrigin] = servers.map((server) => `http://127.0.0.1:${server.address().port}`);
export const otherSite = site.replace("127.0.0.1", "localhost");

/** A name for 127.0.0.1 that Chromium does not take to be secure. */
export const INSECURE_HOST = "lan.test";

export function closeSite() {
  for (const server of servers) server.close().closeAllConnections();
}

let packs = 0;

/** Packs a game's file, and gives its page's address. */
export function packFile(game) {
  const name = `page-${++packs}`;
  gamehost("pack", game, "--target", "web", "-o", name);
  return `${site}/${name}/`;
}

export function pack(main, source) {
  return packFile(write(`game-${packs}/${main}`, source));
}
