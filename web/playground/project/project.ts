// A game's files. Nothing here is ever changed in place, so a version is only a reference.

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";

import type { Language } from "../../page/runtime";

export type Bytes = Uint8Array<ArrayBuffer>;
export type { Language };

export const utf8 = (text: string): Bytes => new TextEncoder().encode(text);

/** `crypto.subtle` needs https, which a classroom's own server may lack. */
export const hashOf = (bytes: Uint8Array): string => bytesToHex(sha256(bytes).subarray(0, 16));

export class Content {
  private decoded?: string | null;

  constructor(
    readonly bytes: Bytes,
    private knownHash?: string,
  ) {}

  static of(text: string): Content {
    return new Content(utf8(text));
  }

  get hash(): string {
    return (this.knownHash ??= hashOf(this.bytes));
  }

  /** Nothing if it is not UTF-8 text. */
  get text(): string | null {
    if (this.decoded !== undefined) return this.decoded;
    try {
      this.decoded = new TextDecoder("utf-8", { fatal: true }).decode(this.bytes);
    } catch {
      this.decoded = null;
    }
    return this.decoded;
  }
}

/** By path. */
export type Files = ReadonlyMap<string, Content>;

/** Where a game's saves are. Games in different spaces cannot read each other's, whatever `id` they claim. */
export interface SavePlace {
  space: string;
  /** Stands for the `id` of a game that has none. */
  name: string;
  /** Whether the space was made for this project. An example's or a link's is used by whoever opens that again. */
  isOwn?: boolean;
}

export const ownSavePlace = (space: string, name = "game"): SavePlace => ({ space, name, isOwn: true });

export interface Project {
  name: string;
  /** One of them is `main`. */
  files: Files;
  saves: SavePlace;
}

export const isMain = (path: string): boolean => /^main\.(lua|luau|rhai)$/i.test(path);
export const mainOf = (files: Files): string => [...files.keys()].find(isMain) ?? "main.lua";
export const languageOf = (path: string): Language => (/\.rhai$/i.test(path) ? "rhai" : "lua");
export const LANGUAGE_NAMES: Record<Language, string> = { lua: "Lua", rhai: "Rhai" };

export function areSame(a: Files, b: Files): boolean {
  return a === b || (a.size === b.size && [...a].every(([path, { hash }]) => b.get(path)?.hash === hash));
}

/** With no content, a path is removed. */
export function changed(files: Files, changes: Iterable<[string, Content | null]>): Files {
  const result = new Map(files);
  for (const [path, content] of changes) {
    if (content) result.set(path, content);
    else result.delete(path);
  }
  return result;
}

/** For a file or a folder on any system. */
export function slugOf(name: string): string {
  return name.toLowerCase().match(/[\p{L}\p{N}\p{M}]+/gu)?.join("-") ?? "game";
}

const LONGEST_NAME = 80;

export function tidyName(name: string): string {
  return [...name.replace(/[\s\p{Cc}]+/gu, " ").trim()].slice(0, LONGEST_NAME).join("") || "Untitled";
}
