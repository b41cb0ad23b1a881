// The project that this tab has open. Each change is stored at once, and other tabs may be changing it too.

import { computed, signal, type Signal } from "@preact/signals";

import { askToPersist, randomName } from "../../page/browser";
import { type Files, isMain, type Project } from "../project/project";
import type { StorageError } from "./database";
import { merge } from "./merge";
import * as shelf from "./shelf";

const VERSION_EVERY_MS = 2 * 60_000;
/** While storage refuses them. */
const VERSIONS_HELD = 50;
const LARGE_FILE_BYTES = 50_000;

/** `unowned` is an example or a link as it came, which its first change makes a project. `gone` was stored, and no longer is. */
export type Keeping = { state: "unowned" | "saving" | "saved" | "gone" } | { state: "refused"; reason: string };

/** Whether a file has gone, or lost over half of itself, as after selecting all and typing. */
function losesMuch(before: Files, after: Files): boolean {
  return [...before].some(([path, old]) => {
    const now = after.get(path);
    return !now || (now.bytes.length < old.bytes.length / 2 - 50 && old.text !== null);
  });
}

/** Without the large files that were never stored and have since gone, as when one did not fit and was deleted. */
function lightened(versions: shelf.Version[], projects: (Project | null)[]): shelf.Version[] {
  const inUse = new Set(projects.flatMap((project) => [...(project?.files.values() ?? [])].map(({ hash }) => hash)));
  return versions.map(({ time, files }) => ({
    time,
    files: new Map([...files].filter(([path, { hash, bytes }]) => inUse.has(hash) || isMain(path) || bytes.length < LARGE_FILE_BYTES)),
  }));
}

export class Draft {
  readonly id: Signal<string | null>;
  readonly project: Signal<Project>;
  readonly files = computed(() => this.project.value.files);
  readonly keeping: Signal<Keeping>;

  /** What storage had when they last agreed. */
  private base: Project | null;
  private unstoredVersions: shelf.Version[] = [];
  private versionedAt = -Infinity;
  private syncing: Promise<void> | null = null;
  private mustSyncAgain = false;

  /** With an id and not `isStored`, it is new, and the first `sync` stores it. */
  constructor(
    project: Project,
    id: string | null,
    isStored: boolean,
    private readonly onCopies: (paths: string[]) => void,
  ) {
    this.id = signal(id);
    this.project = signal(project);
    this.base = isStored ? project : null;
    this.keeping = signal({ state: id === null ? "unowned" : isStored ? "saved" : "saving" });
  }

  /** Whether leaving would lose nothing. */
  get isSafe(): boolean {
    return ["unowned", "saved"].includes(this.keeping.value.state);
  }

  /** What it was is kept as a version if that `isWorthKeeping`, and otherwise every so often. */
  change(files: Files, isWorthKeeping = false): void {
    const before = this.project.value;
    if (isWorthKeeping || Date.now() - this.versionedAt > VERSION_EVERY_MS || losesMuch(before.files, files)) this.addVersion();
    this.project.value = { ...before, files };
    this.store();
  }

  rename(name: string): void {
    this.project.value = { ...this.project.value, name };
    this.store();
  }

  /** Also makes an example a project, and brings back one that has gone. */
  keepVersion(): void {
    this.addVersion();
    this.store();
  }

  /** Takes in other tabs' work, and stores this one's. It never fails: `keeping` says how it went. */
  sync(): Promise<void> {
    if (this.id.value === null) return Promise.resolve();
    this.mustSyncAgain = true;
    return (this.syncing ??= this.syncUntilQuiet(this.id.value));
  }

  private addVersion(): void {
    this.versionedAt = Date.now();
    this.unstoredVersions = [...this.unstoredVersions, { time: this.versionedAt, files: this.project.value.files }].slice(-VERSIONS_HELD);
  }

  private store(): void {
    this.id.value ??= randomName();
    // A refusal stays in view while the next attempt is made.
    if (this.keeping.value.state !== "refused") this.keeping.value = { state: "saving" };
    void this.sync();
  }

  private async syncUntilQuiet(id: string): Promise<void> {
    while (this.mustSyncAgain) {
      this.mustSyncAgain = false;
      const keeping = await this.exchange(id);
      if (!this.mustSyncAgain || keeping.state !== "saved") this.keeping.value = keeping;
    }
    this.syncing = null;
  }

  private async exchange(id: string): Promise<Keeping> {
    const [sent, versions] = [this.project.value, this.unstoredVersions];
    let stored;
    try {
      stored = await shelf.exchange(id, this.base, sent, versions).catch((error: StorageError) => {
        if (!error.isFull || versions.length === 0) throw error;
        return shelf.exchange(id, this.base, sent, lightened(versions, [sent, this.base]));
      });
    } catch (error) {
      const hasNothingNew = sent === this.base && this.keeping.value.state === "saved";
      return hasNothingNew ? { state: "saved" } : { state: "refused", reason: (error as Error).message };
    }
    if (!stored) return { state: "gone" };
    askToPersist();
    this.base = stored.project;
    this.unstoredVersions = this.unstoredVersions.filter((version) => !versions.includes(version));
    // The author may have typed on meanwhile.
    const now = this.project.value === sent ? { project: stored.project, copies: [] } : merge(sent, this.project.value, stored.project);
    this.project.value = now.project;
    const copies = [...stored.copies, ...now.copies];
    if (copies.length > 0) this.onCopies(copies);
    return { state: "saved" };
  }
}
