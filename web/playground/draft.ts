// A project as this browser keeps it, which several tabs may be editing.
//
// A tab takes in what is stored before each write. localStorage has no locks, and a write may reach another tab late, so the
// stored text also says how many writes of each tab it has taken in. That gives the version that both sides started from.

import { askToPersist, randomName } from "../page/browser";
import { parse, type Project, stringify } from "./project";

/** Authors' work is under this, so it cannot change. */
const STORED = "gamehost-playground:";
const LAST_OPENED = "last";
const TABS_KEPT = 20;
const VERSIONS_KEPT = 50;

type Scripts = Project["scripts"];

interface Stored {
  text: string;
  project: Project;
  /** By the name of each tab, the oldest first. */
  writes: Record<string, unknown>;
}

export interface Unreadable {
  text: string;
  reason: string;
}

/** Null if there is none, and undefined if storage is turned off. */
function readText(key: string): string | null | undefined {
  try {
    return localStorage.getItem(STORED + key);
  } catch {
    return undefined;
  }
}

/** With no text, it forgets. Says whether the browser allowed it. */
function writeText(key: string, text: string | null): boolean {
  try {
    if (text === null) localStorage.removeItem(STORED + key);
    else localStorage.setItem(STORED + key, text);
    return true;
  } catch {
    return false;
  }
}

function parseStored(text: string): Stored {
  const project = parse(text);
  return { text, project, writes: { ...(JSON.parse(text) as { writes?: object }).writes } };
}

/** Text that cannot be read stays where it is, and the project goes in the first place after it: `KEY~2`, and so on. */
function find(key: string): { place: string; stored: Stored | null; unreadable: Unreadable | null } {
  let unreadable: Unreadable | null = null;
  for (let number = 1; ; number++) {
    const place = number === 1 ? key : `${key}~${number}`;
    const text = readText(place);
    if (typeof text !== "string") return { place, stored: null, unreadable };
    try {
      return { place, stored: parseStored(text), unreadable };
    } catch (error) {
      unreadable ??= { text, reason: (error as Error).message };
    }
  }
}

export const keptProject = (key: string): Project | null => find(key).stored?.project ?? null;
export const lastOpened = (): string | null => readText(LAST_OPENED) ?? null;
export const setLastOpened = (key: string): void => void writeText(LAST_OPENED, key);
/** The library's file or the link that the project under `key` began as. */
export const sourceOf = (key: string): string => key.replace(/(~\d+)+$/, "");

export function keptKeys(): string[] {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(STORED)).map((key) => key.slice(STORED.length)).sort();
  } catch {
    return [];
  }
}

/** Where both have changed a file, ours stays, and theirs becomes a new file, whose name is among `copies`. */
function merge(base: Scripts, ours: Scripts, theirs: Scripts): { scripts: Scripts; copies: string[] } {
  const scripts = { ...theirs, ...ours };
  const copies = [];
  for (const [path, text] of Object.entries(theirs)) {
    if (scripts[path] === text || base[path] === text) continue;
    if (ours[path] === base[path]) {
      scripts[path] = text;
      continue;
    }
    let copy = path;
    for (let number = 1; copy in scripts && scripts[copy] !== text; number++) {
      copy = path.replace(/\.\w+$/, `-other-tab${number > 1 ? `-${number}` : ""}$&`);
    }
    scripts[copy] = text;
    copies.push(copy);
  }
  return { scripts, copies };
}

export class Draft {
  /** Whether leaving would lose nothing. */
  isKept = true;
  /** What was stored for this project, and is left alone. */
  unreadable: Unreadable | null = null;

  private place: string;
  /** The stored text that `project` has taken in. */
  private seen: string | null = null;
  private writes: Stored["writes"] = {};
  private name = randomName();
  private count = 0;
  /** The scripts after each of this tab's last writes, by `count`. */
  private versions: Map<number, Scripts>;

  /** `key` is the fragment that it is opened by. Call `sync` before showing it. */
  constructor(
    readonly key: string,
    readonly project: Project,
  ) {
    this.place = key;
    this.versions = new Map([[0, { ...project.scripts }]]);
  }

  get isStored(): boolean {
    return this.seen !== null;
  }

  edit(path: string, text: string): void {
    this.project.scripts[path] = text;
    this.isKept = false;
  }

  /** Takes in other tabs' work, and then stores this one's. Gives the names of the files that it made of theirs. */
  sync(): string[] {
    const text = readText(this.place);
    const copies = text === this.seen ? [] : this.takeIn();
    if (!this.isKept && text !== undefined) this.store();
    return copies;
  }

  /** Whether `event` is another tab's Revert, of all that this one has. */
  isRevertedBy(event: StorageEvent): boolean {
    return event.key === STORED + this.place && this.isKept && readText(this.place) === null;
  }

  forget(): void {
    if (readText(this.place) === this.seen) writeText(this.place, null);
  }

  private takeIn(): string[] {
    const { place, stored, unreadable } = find(this.key);
    [this.place, this.unreadable] = [place, unreadable];
    if (!stored) {
      this.isKept &&= !this.isStored;
      this.seen = null;
      return [];
    }
    const theirs = stored.project.scripts;
    const { scripts, copies } = merge(this.versions.get(Number(stored.writes[this.name] ?? 0)) ?? {}, this.project.scripts, theirs);
    this.project.scripts = scripts;
    this.isKept = Object.entries(scripts).every(([path, text]) => theirs[path] === text);
    [this.seen, this.writes] = [stored.text, stored.writes];
    [this.name, this.count, this.versions] = [randomName(), 0, new Map([[0, theirs]])];
    return copies;
  }

  private store(): void {
    const writes = Object.fromEntries(Object.entries({ ...this.writes, [this.name]: this.count + 1 }).slice(-TABS_KEPT));
    const text = stringify(this.project, { writes });
    if (!writeText(this.place, text)) return;
    [this.seen, this.isKept] = [text, true];
    this.versions.set(++this.count, { ...this.project.scripts });
    if (this.count > VERSIONS_KEPT) this.versions.delete(this.count - VERSIONS_KEPT);
    askToPersist();
  }
}
