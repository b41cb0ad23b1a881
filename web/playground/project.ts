// What is being edited: where it comes from, and how it is written down and shared.

import { deflateSync, inflateSync, strFromU8, strToU8, zipSync } from "fflate";

import { download, type Language } from "../page/runtime";

const VERSION = 1;
/** What a link may grow to. A small one can hold far more. */
const LINK_BYTES = 8 << 20;

export interface Project {
  /** The main file in the library that it began as, which gives it its pictures and sounds. */
  origin: string;
  /** Its scripts, by path. */
  scripts: Record<string, string>;
}

export const isScript = (path: string): boolean => /\.(lua|luau|rhai)$/.test(path);
export const languageOf = (path: string): Language => (path.endsWith(".rhai") ? "rhai" : "lua");
export const mainOf = (project: Project): string => project.origin.replace(/.*\//, "");

/** As in "Bouncing ball". A main file takes its folder's name. */
export function titleOf(origin: string): string {
  const name = origin.replace(/(\/main)?\.\w+$/, "").replace(/.*\//, "").replaceAll("_", " ");
  return name.charAt(0).toUpperCase() + name.slice(1);
}

/** The examples and games that are served beside the page. */
export class Library {
  readonly origins: string[];

  private constructor(private readonly paths: string[]) {
    this.origins = paths.filter((path) => isScript(path) && /^(\w+\/[^/]+|.*\/main\.\w+)$/.test(path));
  }

  static async load(): Promise<Library> {
    return new Library(strFromU8(await download("library/index.txt")).split("\n").filter(Boolean));
  }

  async open(origin: string): Promise<Project> {
    const text = strFromU8(await download(`library/${origin}`));
    const isUsed = (path: string): boolean =>
      isScript(path) && languageOf(path) === languageOf(origin) && (origin.includes("/main.") || /\b(require|import)\b/.test(text));
    const modules = [...(await this.filesBeside(origin, isUsed))].map(([path, bytes]): [string, string] => [path, strFromU8(bytes)]);
    return { origin, scripts: { [origin.replace(/.*\//, "")]: text, ...Object.fromEntries(modules) } };
  }

  assets(origin: string): Promise<Map<string, Uint8Array>> {
    return this.filesBeside(origin, (path) => !isScript(path));
  }

  /** In its folder, apart from the other games there. */
  private async filesBeside(origin: string, isWanted: (path: string) => boolean): Promise<Map<string, Uint8Array>> {
    const folder = origin.replace(/[^/]*$/, "");
    const others = this.origins.map((other) => other.replace(/main\.\w+$/, "")).filter((other) => other !== folder);
    const paths = this.paths.filter((path) =>
      path.startsWith(folder) && path !== origin && isWanted(path) && !others.some((other) => path.startsWith(other)));
    const fetchOne = async (path: string): Promise<[string, Uint8Array]> => [path.slice(folder.length), await download(`library/${path}`)];
    return new Map(await Promise.all(paths.map(fetchOne)));
  }
}

export function stringify({ origin, scripts }: Project, extra: object = {}): string {
  return JSON.stringify({ version: VERSION, origin, scripts, ...extra });
}

/** Anyone can write a link, so nothing about it is taken on trust. Its origin may have left the library since. */
export function parse(json: string): Project {
  let fields: Partial<Record<keyof Project | "version", unknown>>;
  try {
    fields = Object(JSON.parse(json)) as object;
  } catch {
    throw new Error("it is damaged or cut short");
  }
  // The first release wrote no version.
  const { version = 1, origin, scripts } = fields;
  if (typeof version === "number" && version > VERSION) throw new Error("it is from a newer playground");
  if (version !== VERSION || typeof origin !== "string" || !isPlainScript(origin)) throw new Error("it is damaged");
  const entries = Object.entries(scripts ?? {}) as [string, unknown][];
  const project = { origin, scripts: Object.fromEntries(entries) as Project["scripts"] };
  if (!entries.every(([path, text]) => isPlainScript(path) && typeof text === "string") || !(mainOf(project) in project.scripts)) {
    throw new Error("its files are damaged");
  }
  return project;
}

export function isPlainScript(path: string): boolean {
  return isScript(path) && /^([\w-]+\/)*[\w-]+\.\w+$/.test(path);
}

export function toLink(project: Project): string {
  const bytes = deflateSync(strToU8(stringify(project)), { level: 9 });
  return btoa(strFromU8(bytes, true)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function fromLink(code: string): Project {
  const bytes = strToU8(atob(code.replaceAll("-", "+").replaceAll("_", "/")), true);
  return parse(strFromU8(inflateSync(bytes, { out: new Uint8Array(LINK_BYTES) })));
}

export function toZip(project: Project, assets: Map<string, Uint8Array>): Uint8Array<ArrayBuffer> {
  const scripts = Object.entries(project.scripts).map(([path, text]): [string, Uint8Array] => [path, strToU8(text)]);
  return new Uint8Array(zipSync(Object.fromEntries([...assets, ...scripts])));
}
