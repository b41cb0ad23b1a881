// What a file's name says, and which names and sizes a project may have.

import { type Content, type Files, isMain, mainOf } from "./project";

export type Kind = "script" | "shader" | "picture" | "sheet" | "sound" | "module" | "font" | "map" | "data";

const EXTENSIONS: Record<Exclude<Kind, "data">, string[]> = {
  script: ["lua", "luau", "rhai"],
  shader: ["glsl", "frag"],
  picture: ["png", "jpg", "jpeg"],
  sheet: ["aseprite", "ase"],
  sound: ["wav", "ogg", "oga", "mp3", "flac"],
  module: ["mod", "xm"],
  font: ["ttf", "otf", "ttc", "fnt"],
  map: ["tmx", "tmj", "ldtk"],
};

/** Every file is in memory several times over, and itch.io takes no more than 200 MB in one. */
const FILE_BYTES = 32e6;
export const PROJECT_BYTES = 200e6;
export const MOST_FILES = 2000;
const LONGEST_PATH = 200;

export const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
/** With its slash. */
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);
export const extensionOf = (path: string): string => /\.([^./]+)$/.exec(path)?.[1]?.toLowerCase() ?? "";
export const stemOf = (path: string): string => nameOf(path).replace(/\.[^.]+$/, "");
export const withSuffix = (path: string, suffix: string): string => path.replace(/(\.[^./]+)?$/, (ending) => suffix + ending);

/** Aseprite, Tiled and jsfxr all write `.json`, so only its content tells. */
export function kindOf(path: string, content?: Content): Kind {
  const extension = extensionOf(path);
  if (extension === "json") {
    const has = (...keys: string[]): boolean => keys.every((key) => content?.text?.includes(`"${key}"`));
    if (has("tilesets", "layers", "tilewidth")) return "map";
    if (has("wave_type", "p_base_freq")) return "module";
    if (has("frames", "meta")) return "sheet";
  }
  return (Object.keys(EXTENSIONS) as (keyof typeof EXTENSIONS)[]).find((kind) => EXTENSIONS[kind].includes(extension)) ?? "data";
}

export const isTest = (path: string): boolean => kindOf(path) === "script" && stemOf(path).endsWith("_test");

export function size(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 999_950 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** Why no game could name this file. */
export function flawOfPath(path: string): string | null {
  if (path.length > LONGEST_PATH) return `its name is over ${LONGEST_PATH} letters long`;
  if (/[:\\\p{Cc}]/u.test(path)) return "a name cannot hold : or \\";
  return path.split("/").some((part) => ["", ".", ".."].includes(part)) ? "it is not a name inside the project" : null;
}

/** Why `path` cannot be added to `files`. Windows and macOS would unzip names that differ in case over each other. */
export function clashOf(path: string, files: Files): string | null {
  const wanted = path.toLowerCase();
  const other = [...files.keys()].find((other) => {
    const taken = other.toLowerCase();
    return taken === wanted || taken.startsWith(`${wanted}/`) || wanted.startsWith(`${taken}/`);
  });
  if (other !== undefined) return `the project has ${other} already`;
  return isMain(path) ? `the project's main file is ${mainOf(files)}` : null;
}

/** `path`, or else the first of `name-2.ext` and so on that is free. */
export function freePath(path: string, files: Files): string {
  const taken = new Set([...files.keys()].map((other) => other.toLowerCase()));
  for (let number = 1; ; number++) {
    const candidate = number === 1 ? path : withSuffix(path, `-${number}`);
    if (!taken.has(candidate.toLowerCase())) return candidate;
  }
}

/** Throws, naming the file, if these would be too much for a project. */
export function checkSizes(sizes: [path: string, bytes: number][]): void {
  if (sizes.length > MOST_FILES) throw new Error(`a project can have ${MOST_FILES} files, and this would be ${sizes.length}`);
  const [path, bytes] = sizes.reduce((largest, other) => (other[1] > largest[1] ? other : largest), ["", 0]);
  if (bytes > FILE_BYTES) throw new Error(`${path} is ${size(bytes)}, and a file here can be ${size(FILE_BYTES)} at most`);
  const total = sizes.reduce((sum, [, bytes]) => sum + bytes, 0);
  if (total > PROJECT_BYTES) throw new Error(`a project can be ${size(PROJECT_BYTES)}, and this would be ${size(total)}. Its largest file is ${path}`);
}

export const sizesOf = (files: Files): [string, number][] => [...files].map(([path, { bytes }]) => [path, bytes.length]);

/** With the script `path` as the main file, which is what lets a folder run. */
export function withMain(files: Files, path: string): Files {
  if (isMain(path)) return files;
  const renamed = (other: string): string =>
    other === path ? `main.${extensionOf(path)}` : isMain(other) ? freePath(withSuffix(other, "_module"), files) : other;
  return new Map([...files].map(([other, content]) => [renamed(other), content]));
}
