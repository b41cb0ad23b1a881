// All of one game's saves as one text: a player's download, or a copy that the browser keeps. `docs/web.md` describes it.

import { isSave } from "./store";

const FORMAT = "gamehost-saves";
const VERSION = 1;
/** A game's 64 MiB, with every byte escaped, and some that were set aside. */
export const LARGEST_SET = 256 << 20;

export interface SaveSet {
  /** The name of the game's folder. */
  game: string;
  /** In milliseconds since 1970. */
  time: number;
  /** Whether it parted from the saves in use without the player's asking. */
  isRival: boolean;
  /** Each file's text, by its name. */
  files: Map<string, string>;
}

export function encode({ game, time, isRival, files }: SaveSet): string {
  return JSON.stringify({ format: FORMAT, version: VERSION, game, time, rival: isRival, files: Object.fromEntries(files) });
}

function fieldsOf(json: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(json)) as Record<string, unknown>;
  } catch {
    return {};
  }
}

/** Throws the reason, in a player's words, if it is not one. */
export function decode(json: string): SaveSet {
  const { format, version, game, time, rival, files } = fieldsOf(json);
  if (format !== FORMAT) throw new Error("it is not a download of saves, or it was cut short");
  if (typeof version === "number" && version > VERSION) throw new Error("it is from a newer version of the game");
  const entries = typeof files === "object" && files !== null ? (Object.entries(files) as [string, unknown][]) : null;
  const isWhole = entries?.every(([name, text]) => /^[\w%+~-][\w%+~.-]{0,200}$/.test(name) && typeof text === "string");
  if (version !== VERSION || typeof game !== "string" || typeof time !== "number" || !isWhole) throw new Error("it is damaged");
  return { game, time, isRival: rival === true, files: new Map(entries as [string, string][]) };
}

/** The same, for a file that is to take the place of the saves of `game`. */
export function decodeFor(game: string, json: string): SaveSet {
  const set = decode(json);
  if (set.game !== game) throw new Error("it holds another game's saves");
  const saves = [...set.files].filter(([name]) => isSave(name));
  if (saves.length === 0) throw new Error("it holds no saves");
  if (saves.some(([, text]) => fieldsOf(text).format !== "gamehost-save")) throw new Error("it is damaged");
  return set;
}
