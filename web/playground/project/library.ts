// The games and examples that are served beside the page. `build/library.ts` writes them.

import { download } from "../../page/downloads";
import { nameOf, stemOf, withMain } from "./paths";
import { Content, type Files, type Project, type SavePlace } from "./project";

export interface Example {
  /** Its main file, as a path in the library. */
  origin: string;
  about: string;
  /** Its other files, which are in the same folder or below it. */
  paths: string[];
}

export interface Index {
  examples: Example[];
  /** Of every file, by its path. */
  hashes: Record<string, string>;
}

export const FIRST_EXAMPLE = "scripts/bouncing_ball.lua";
export const TEMPLATES = "cli/templates/";

/** As in "Bouncing ball". A main file takes its folder's name. */
export function titleOf(origin: string): string {
  const name = stemOf(origin.replace(/\/main\.\w+$/, "")).replaceAll("_", " ");
  return name.charAt(0).toUpperCase() + name.slice(1);
}

/** Players' saves are here, so it cannot change. */
export const savePlaceOf = (origin: string): SavePlace => ({ space: "", name: titleOf(origin).toLowerCase().replaceAll(" ", "_") });

export const pictureOf = (origin: string): string => `pictures/${origin.replace(/\.\w+$/, "").replaceAll("/", "-")}.png`;

/** Remembers what `load` gives, but not that it failed. */
export function once<T>(load: () => Promise<T>): () => Promise<T> {
  let loading: Promise<T> | null = null;
  return () =>
    (loading ??= load().catch((error: unknown) => {
      loading = null;
      throw error;
    }));
}

export async function downloadJson<T>(url: string): Promise<T> {
  return JSON.parse(new TextDecoder().decode(await download(url))) as T;
}

export const loadIndex = once(() => downloadJson<Index>("library.json"));

export async function libraryFile(path: string): Promise<Content> {
  if (!Object.hasOwn((await loadIndex()).hashes, path)) throw new Error(`this playground has no ${path}`);
  return new Content(await download(`library/${path}`));
}

/** By their paths from the folder of `origin`. */
export async function filesBeside(origin: string, paths: string[]): Promise<Files> {
  const start = origin.length - nameOf(origin).length;
  return new Map(await Promise.all(paths.map(async (path) => [path.slice(start), await libraryFile(path)] as const)));
}

export async function openExample(origin: string): Promise<Project> {
  const example = (await loadIndex()).examples.find((example) => example.origin === origin);
  if (!example) throw new Error("there is no such example");
  const files = await filesBeside(origin, [origin, ...example.paths]);
  return { name: titleOf(origin), files: withMain(files, nameOf(origin)), saves: savePlaceOf(origin) };
}
