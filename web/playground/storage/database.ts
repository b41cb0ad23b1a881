// The playground's IndexedDB. A file's bytes are stored once for a project, however many versions have them.

import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from "idb";

import type { Bytes, SavePlace } from "../project/project";

/** Authors' work is under this, so it cannot change. */
const NAME = "gamehost-playground";
/** Version 1 was in localStorage. */
const VERSION = 2;
/** Some releases of Safari never answer. */
const PATIENCE_MS = 10_000;

export type Manifest = [path: string, hash: string][];

export interface Head {
  id: string;
  name: string;
  saves: SavePlace;
  /** In milliseconds since 1970. */
  time: number;
  files: Manifest;
}

export interface StoredVersion {
  id: string;
  time: number;
  files: Manifest;
}

interface Schema extends DBSchema {
  projects: { key: string; value: Head };
  versions: { key: [id: string, time: number]; value: StoredVersion };
  contents: { key: [id: string, hash: string]; value: Bytes };
  /** The ids of version 1's projects that have been brought over, so that deleting one is for good. */
  migrated: { key: string; value: true };
}

const STORES = ["projects", "versions", "contents", "migrated"] as const;

export type Transaction<Mode extends IDBTransactionMode = "readonly" | "readwrite"> = IDBPTransaction<Schema, typeof STORES, Mode>;

let connection: Promise<IDBPDatabase<Schema>> | null = null;

async function connect(): Promise<IDBPDatabase<Schema>> {
  const opening = openDB<Schema>(NAME, VERSION, {
    upgrade(database) {
      database.createObjectStore("projects", { keyPath: "id" });
      database.createObjectStore("versions", { keyPath: ["id", "time"] });
      database.createObjectStore("contents");
      database.createObjectStore("migrated");
    },
    blocking: () => void opening.then((database) => database.close()),
  });
  return Promise.race([opening, new Promise<never>((_, reject) => setTimeout(reject, PATIENCE_MS))]);
}

/** The keys of one project, in `versions` or `contents`. */
export const ofProject = (id: string): IDBKeyRange => IDBKeyRange.bound([id], [id, []]);

export class StorageError extends Error {
  get isFull(): boolean {
    return (this.cause as Error | undefined)?.name === "QuotaExceededError";
  }

  constructor(cause: unknown) {
    const reasons: Record<string, string> = {
      QuotaExceededError: "this browser's storage is full",
      VersionError: "this browser's projects belong to a newer playground, so load the page again",
    };
    super(reasons[(cause as Error | undefined)?.name ?? ""] ?? "this browser's storage is turned off or not working", { cause });
  }
}

/** All of `work` is stored, or none. Tabs take turns, so what it reads stays true until it ends. */
export async function transact<Mode extends "readonly" | "readwrite", T>(mode: Mode, work: (transaction: Transaction<Mode>) => Promise<T>): Promise<T> {
  const begin = async (): Promise<Transaction<Mode>> => (await (connection ??= connect())).transaction(STORES, mode);
  try {
    // The browser closes a connection when the site's data is cleared, and Safari when a tab has slept.
    const transaction = await begin().catch(() => {
      connection = null;
      return begin();
    });
    const working = work(transaction).catch((error: unknown) => {
      if (!transaction.error) transaction.abort();
      throw transaction.error ?? error;
    });
    const [outcome, commit] = await Promise.allSettled([working, transaction.done]);
    if (outcome.status === "rejected") throw outcome.reason;
    if (commit.status === "rejected") throw commit.reason;
    return outcome.value;
  } catch (error) {
    throw new StorageError(error);
  }
}
