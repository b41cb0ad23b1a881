// Saves as this tab has them. It holds on to what no storage takes, and replaces nothing without keeping a copy, unless the
// game has read it.

import { askToPersist, randomName } from "./browser";
import type { Saving } from "./protocol";
import { decode, encode, type SaveSet } from "./save-set";
import { isSave, Store } from "./store";

/** The runtime's own files are under this. */
const DATA = "/data/";
const COPIES = "/copies/";

const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/"));
const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

function areSame(a: Map<string, string>, b: Map<string, string>): boolean {
  return a.size === b.size && [...a].every(([name, text]) => b.get(name) === text);
}

function filesIn(folder: string, files: Map<string, string>): Map<string, string> {
  return new Map([...files].filter(([path]) => folderOf(path) === folder).map(([path, text]) => [nameOf(path), text]));
}

export class Saves {
  /** Of the running game, once that is known. */
  saving: Saving | null = null;
  hasWritten = false;
  /** Whether storage has refused something. */
  isUnkept = false;
  onChange = (): void => undefined;

  private readonly store: Store;
  private files = new Map<string, string>();
  /** Those that had files when the game started. */
  private oldFolders = new Set<string>();
  /** The paths that storage does not have as `files` does. */
  private readonly changed = new Set<string>();
  private hasNewChanges = false;
  private flushing: Promise<void> | null = null;
  /** The folders that another tab has written in meanwhile, each with the path of the copy that this tab writes instead. */
  private readonly apart = new Map<string, string>();

  /** Games in one `space` cannot reach the saves of those in another. */
  constructor(space = "") {
    this.store = new Store(space);
  }

  /** Reads what other tabs have saved. Gives the files for a game that is about to start. */
  async read(): Promise<[path: string, text: string][]> {
    await this.flush();
    const { files, overlooked, unsettled } = await this.store.readAll();
    const own = [...this.changed].map((path) => [path, this.files.get(path) ?? null] as const);
    this.files = files;
    this.oldFolders = new Set([...files.keys()].map(folderOf));
    this.apart.clear();
    for (const folder of new Set([...overlooked.keys()].filter((path) => path.startsWith(DATA)).map(folderOf))) {
      this.keepCopy(folder, new Map([...filesIn(folder, files), ...filesIn(folder, overlooked)]), true);
    }
    for (const [path, text] of own) this.set(path, text);
    for (const path of unsettled) this.changed.add(path);
    await this.flush();
    return [...this.files].filter(([path]) => path.startsWith(DATA));
  }

  /** Before a game starts, which may be another than the last. */
  forgetGame(): void {
    [this.saving, this.hasWritten] = [null, false];
    this.onChange();
  }

  follow(saving: Saving): void {
    this.saving = saving;
    this.onChange();
    // A game that saves only as the tab closes would find out too late.
    if (!saving.has_on_quit) return;
    void this.store.hasRoom().then((hasRoom) => {
      this.isUnkept ||= !hasRoom;
      this.onChange();
    });
  }

  /** With no text, it removes the file. Storage follows at the next flush. */
  write(path: string, text: string | null): void {
    if (text === (this.files.get(path) ?? null)) return;
    this.set(path, text);
    this.hasWritten = true;
    askToPersist();
  }

  /** For each frame: it lets a write that is under way finish first, so that they do not pile up. */
  flushSoon(): void {
    if (this.hasNewChanges && !this.flushing) void this.flush();
  }

  /** Also tries again what was refused. It has done all that it can before it first waits. */
  flush(): Promise<void> {
    this.stepAside();
    this.hasNewChanges = false;
    if (this.changed.size === 0) return Promise.resolve();
    const batch = new Map([...this.changed].map((path) => [path, this.files.get(path) ?? null]));
    const flushing = this.store.write(batch).then((refused) => {
      // A later flush has taken over these paths.
      if (this.flushing !== flushing) return;
      this.flushing = null;
      for (const path of refused) batch.delete(path);
      for (const [path, text] of batch) if (text === (this.files.get(path) ?? null)) this.changed.delete(path);
      this.isUnkept = refused.length > 0;
      this.onChange();
      this.flushSoon();
    });
    return (this.flushing = flushing);
  }

  /** The name of the running game's folder. */
  get game(): string {
    return nameOf(this.folder);
  }

  get hadSaves(): boolean {
    return this.oldFolders.has(this.folder);
  }

  /** The path of the copy that the running game writes, if it does. */
  get ownCopy(): string | undefined {
    return this.apart.get(this.folder);
  }

  current(): SaveSet {
    return { game: this.game, time: Date.now(), isRival: false, files: filesIn(this.folder, this.files) };
  }

  /** The running game's, newest first. One that cannot be read is left as it is. */
  copies(): [path: string, copy: SaveSet][] {
    const copies = [...this.files].flatMap(([path, text]): [string, SaveSet][] => {
      try {
        return folderOf(path) === COPIES + this.game ? [[path, decode(text)]] : [];
      } catch {
        return [];
      }
    });
    return copies.sort(([, a], [, b]) => b.time - a.time);
  }

  async deleteCopy(path: string): Promise<void> {
    this.set(path, null);
    await this.flush();
  }

  /** The game must have ended. The saves that it had become a copy. */
  async load({ files }: SaveSet): Promise<void> {
    await this.read();
    const old = this.current().files;
    if (old.size > 0 && !areSame(old, files)) this.keepCopy(this.folder, old, false);
    for (const name of new Set([...old.keys(), ...files.keys()])) this.write(`${this.folder}/${name}`, files.get(name) ?? null);
    await this.flush();
  }

  /** The game must have ended. The copy and the saves change places. */
  async useCopy(path: string): Promise<void> {
    await this.read();
    const text = this.files.get(path);
    if (text === undefined) return;
    await this.load(decode(text));
    if (!this.isUnkept) await this.deleteCopy(path);
  }

  /** The game must have ended. It will go on from the other tab's saves, and this tab's stay as a copy. */
  async leaveCopy(): Promise<void> {
    await this.flush();
    const path = this.ownCopy;
    if (path) this.keepCopy(this.folder, this.current().files, false, path);
  }

  private get folder(): string {
    return this.saving?.folder ?? DATA;
  }

  private set(path: string, text: string | null): void {
    if (text === null) this.files.delete(path);
    else this.files.set(path, text);
    this.changed.add(path);
    this.hasNewChanges = true;
  }

  private keepCopy(folder: string, files: Map<string, string>, isRival: boolean, path?: string): string {
    const game = nameOf(folder);
    path ??= `${COPIES}${game}/${randomName()}`;
    this.set(path, encode({ game, time: Date.now(), isRival, files }));
    return path;
  }

  /** Turns the changes to a folder into changes to a copy of it, from the first that would lose another tab's save. */
  private stepAside(): void {
    const paths = [...this.changed].filter((path) => path.startsWith(DATA));
    const clashes = paths.filter((path) =>
      this.apart.has(folderOf(path)) || (isSave(path) && this.store.wouldLose(path, this.files.get(path) ?? null)));
    for (const folder of new Set(clashes.map(folderOf))) {
      this.apart.set(folder, this.keepCopy(folder, filesIn(folder, this.files), true, this.apart.get(folder)));
      for (const path of paths) if (folderOf(path) === folder) this.changed.delete(path);
    }
  }
}
