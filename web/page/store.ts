// Text files, in the most lasting storage that the browser has.
//
// A file goes to localStorage, which is written at once and so outlasts a tab that closes. That holds about 5 MB for all of a
// site's games, so what it refuses goes to IndexedDB. Where localStorage is fleeting, everything goes to both. A file that
// is in both is read from localStorage, unless IndexedDB's entry says that it hides that very text.
//
// In an iframe, any use of either may throw.

import { IS_STORAGE_FLEETING } from "./browser";
import { Database, deleteDatabase, type Entry } from "./database";

/** Players' saves are under this, so it cannot change. */
const PREFIX = "gamehost";
/** Is in localStorage after a visit that could not read IndexedDB. */
const UNREAD_MARK = "/unread";
const PROBE = "/probe";

export const isSave = (path: string): boolean => path.endsWith(".save.json");

const suffixOf = (space: string): string => space && `@${space}`;
const prefixOf = (space: string): string => `${PREFIX}${suffixOf(space)}:`;

/** Removes all of a space's files. Its game must have ended. */
export function eraseSpace(space: string): void {
  try {
    deleteDatabase(suffixOf(space));
    for (const key of Object.keys(localStorage)) if (key.startsWith(prefixOf(space))) localStorage.removeItem(key);
  } catch {
    // Storage that is turned off holds nothing.
  }
}

export interface Contents {
  files: Map<string, string>;
  /** What IndexedDB has of the files that were written again by a visit that could not read it. */
  overlooked: Map<string, string>;
  /** The files to write again, so that both places agree. */
  unsettled: string[];
}

export class Store {
  /** What this tab last read from localStorage or wrote there. Nothing if it could not be read, and so must not be written. */
  private local: Map<string, string> | null = null;
  /** The same goes for this. */
  private database: Database | null = null;
  private inDatabase = new Set<string>();
  private readonly connection: Promise<Database | null>;
  private readonly prefix: string;
  /** Carries the paths that a tab writes to IndexedDB, which another has no time to read as it closes. */
  private readonly otherTabs: BroadcastChannel;
  private readonly writtenElsewhere = new Set<string>();

  /** Each `space` has files of its own. */
  constructor(space: string) {
    const suffix = suffixOf(space);
    this.prefix = prefixOf(space);
    this.connection = Database.open(suffix);
    this.otherTabs = new BroadcastChannel(`gamehost-saves${suffix}`);
    this.otherTabs.onmessage = ({ data }: MessageEvent<string[]>): void => data.forEach((path) => this.writtenElsewhere.add(path));
  }

  async readAll(): Promise<Contents> {
    const database = await this.connection;
    this.writtenElsewhere.clear();
    const entries = await database?.readAll();
    this.database = entries ? database : null;
    this.inDatabase = new Set(entries?.keys());
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.prefix));
      this.local = new Map(keys.map((key) => [key.slice(this.prefix.length), localStorage.getItem(key) ?? ""]));
    } catch {
      this.local = null;
    }

    const files = new Map(this.local);
    // Where everything goes to both, IndexedDB is also behind after any tab that closed too soon.
    const mayBeOverlooked = files.delete(UNREAD_MARK) || !IS_STORAGE_FLEETING;
    if (IS_STORAGE_FLEETING) this.writeLocal(UNREAD_MARK, entries ? null : "yes");
    const overlooked = new Map<string, string>();
    const unsettled = IS_STORAGE_FLEETING && entries ? [...files.keys()].filter((path) => !entries.has(path)) : [];
    for (const [path, { text, hides }] of entries ?? []) {
      const local = files.get(path);
      if (local === undefined || local === hides) {
        if (text === null) files.delete(path);
        else files.set(path, text);
      } else if (local !== text) {
        unsettled.push(path);
        if (text !== null && mayBeOverlooked) overlooked.set(path, text);
      }
    }
    return { files, overlooked, unsettled };
  }

  /** Whether writing `text` would replace something that another tab wrote, and this one has not read. */
  wouldLose(path: string, text: string | null): boolean {
    const stored = this.local ? this.readLocal(path) : null;
    return this.writtenElsewhere.has(path) || (stored !== null && stored !== text && stored !== this.local?.get(path));
  }

  /** With no text, a file is removed. Gives the paths that nothing took. It has done all that it can before it first waits. */
  async write(files: Map<string, string | null>): Promise<string[]> {
    const entries = new Map<string, Entry | null>();
    const refused = new Map<string, string | null>();
    // Any other file is a copy of saves that are about to be replaced, so those must wait until it is kept.
    let mustSavesWait = false;
    for (const [path, text] of [...files].sort(([a], [b]) => Number(isSave(a)) - Number(isSave(b)))) {
      if ((mustSavesWait && isSave(path)) || !this.writeLocal(path, text)) {
        mustSavesWait ||= !isSave(path) && text !== null;
        const hides = this.local?.get(path) ?? null;
        entries.set(path, text === null && hides === null ? null : { text, hides });
        refused.set(path, hides);
      } else if (IS_STORAGE_FLEETING && text !== null) {
        entries.set(path, { text, hides: null });
      } else if (this.inDatabase.has(path)) {
        entries.set(path, null);
      }
    }
    if (!this.database || entries.size === 0) return [...refused.keys()];

    for (const path of entries.keys()) this.inDatabase.add(path);
    const written = this.database.write(entries);
    if (refused.size > 0) this.otherTabs.postMessage([...refused.keys()]);
    if (!(await written)) return [...refused.keys()];
    for (const [path, hidden] of refused) if (this.readLocal(path) === hidden) this.writeLocal(path, null);
    return [];
  }

  /** Whether a small save would be kept. */
  async hasRoom(): Promise<boolean> {
    const refused = await this.write(new Map([[PROBE, "x".repeat(1024)]]));
    await this.write(new Map([[PROBE, null]]));
    return refused.length === 0;
  }

  private readLocal(path: string): string | null {
    try {
      return localStorage.getItem(this.prefix + path);
    } catch {
      return null;
    }
  }

  private writeLocal(path: string, text: string | null): boolean {
    if (!this.local) return false;
    try {
      if (text === null) localStorage.removeItem(this.prefix + path);
      else localStorage.setItem(this.prefix + path, text);
    } catch {
      return false;
    }
    if (text === null) this.local.delete(path);
    else this.local.set(path, text);
    return true;
  }
}
