// Chromium, through Playwright.

import { execFileSync } from "node:child_process";

import { chromium } from "playwright-core";

import { INSECURE_HOST } from "./site.js";

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  args: ["--enable-unsafe-swiftshader", "--autoplay-policy=document-user-activation-required", `--host-resolver-rules=MAP ${INSECURE_HOST} 127.0.0.1`],
});

export const close = () => browser.close();

export async function newPage(options, errors) {
  const context = await browser.newContext(options);
  context.setDefaultTimeout(60_000);
  context.on("page", (tab) => {
    tab.lines = [];
    tab.on("console", (message) => tab.lines.push(message.text()));
    tab.on("pageerror", (error) => errors.push(error));
  });
  return { page: await context.newPage(), leave: () => context.close() };
}
