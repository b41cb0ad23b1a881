// Where each file of the checkout is on the site, and the links that lead there.

import fs from "node:fs";
import { posix } from "node:path";

import { marked, type Token, type Tokens } from "marked";

import type { Example } from "../playground/project/library";

const PICTURE = /\.(png|gif|jpe?g|svg|webp)$/;
const GALLERIES = ["scripts", "examples"];

/** Its path in the book, before mdBook turns `.md` into `.html`. */
export function placeOf(file: string): string {
  if (GALLERIES.includes(file)) return `${file}.md`;
  if (PICTURE.test(file)) return file.replace(/^docs\//, "");
  if (file === "CHANGELOG.md") return "changelog.md";
  if (/^(README|docs\/.*)\.md$/.test(file)) return file.replace(/^docs\//, "").replace(/README\.md$/, "index.md");
  return `files/${file.replaceAll(".", "-")}.md`;
}

/** From the page that shows `file`. */
export const linkFrom = (file: string, place: string): string => posix.relative(posix.dirname(placeOf(file)), place);
export const inPlayground = (file: string, fragment: string): string => `${linkFrom(file, "playground")}/#${fragment}`;

/** The path in the checkout that a link of `page` names. */
export function targetOf(page: string, href: string): string {
  const [relative = ""] = href.split("#");
  return relative === "" ? page : posix.join(posix.dirname(page), relative).replace(/\/$/, "");
}

/** Pictures too, and none to the web. */
export function linksIn(tokens: Token[]): (Tokens.Link | Tokens.Image)[] {
  const links: (Tokens.Link | Tokens.Image)[] = [];
  void marked.walkTokens(tokens, (token) => {
    if (token.type === "link" || token.type === "image") links.push(token as Tokens.Link | Tokens.Image);
  });
  return links.filter(({ href }) => !/^\w+:/.test(href));
}

/** Rewrites pages' links, and notes what else the site must therefore have. */
export class Links {
  readonly pictures = new Set<string>();
  readonly sources = new Set<string>();

  constructor(
    private readonly pages: string[],
    private readonly examples: Example[],
  ) {}

  rewritten(page: string): Token[] {
    return marked.lexer(fs.readFileSync(page, "utf8")).map((token) => {
      const hrefs = new Set(linksIn([token]).map(({ href }) => href));
      const raw = token.raw.replace(/\]\(([^)\s]+)\)/g, (all, href: string) => (hrefs.has(href) ? `](${this.onSite(page, href)})` : all));
      return { ...token, raw };
    });
  }

  private onSite(page: string, href: string): string {
    if (href.startsWith("#")) return href;
    const target = targetOf(page, href);
    const game = target.replace(/\/README\.md$/, "");
    const example = this.examples.find(({ origin }) => origin === game || origin.startsWith(`${game}/main.`));
    if (example) return inPlayground(page, `example=${example.origin}`);
    if (PICTURE.test(target)) this.pictures.add(target);
    else if (!this.pages.includes(target)) this.sources.add(this.checked(page, target));
    return linkFrom(page, placeOf(target)) + (/#.*/.exec(href)?.[0] ?? "");
  }

  private checked(page: string, target: string): string {
    if (!fs.existsSync(target)) throw new Error(`${page} links to ${target}, which is not there`);
    if (/^docs\/.*\.md$/.test(target)) throw new Error(`${page} links to ${target}, which the README's tables lack`);
    return target;
  }
}
