// The part of the saves that is in IndexedDB.

const NAME = "gamehost-saves";
const VERSION = 1;
const FILES = "files";
/** Some releases of Safari never answer. */
const PATIENCE_MS = 10_000;

export interface Entry {
  /** Nothing for a file that was removed. */
  text: string | null;
  /** The older text that localStorage had at the time, and may still have. */
  hides: string | null;
}

function finished(transaction: IDBTransaction): Promise<unknown> {
  return new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: reject }));
}

/** A tab that has it open lets go, once its writes have ended. */
export function deleteDatabase(suffix: string): void {
  indexedDB.deleteDatabase(NAME + suffix);
}

export class Database {
  private constructor(private readonly connection: IDBDatabase) {
    connection.onversionchange = (): void => connection.close();
  }

  /** Nothing if it is turned off, broken, or of a newer version. */
  static open(suffix: string): Promise<Database | null> {
    return new Promise<Database>((resolve, reject) => {
      const request = indexedDB.open(NAME + suffix, VERSION);
      request.onupgradeneeded = (): void => void request.result.createObjectStore(FILES);
      request.onsuccess = (): void => resolve(new Database(request.result));
      request.onerror = reject;
      setTimeout(reject, PATIENCE_MS);
    }).catch(() => null);
  }

  /** By path. Nothing if it cannot be read. */
  async readAll(): Promise<Map<string, Entry> | null> {
    try {
      const files = this.connection.transaction(FILES).objectStore(FILES);
      const [paths, entries] = [files.getAllKeys(), files.getAll()];
      await finished(files.transaction);
      return new Map(paths.result.map((path, place) => [path as string, entries.result[place] as Entry]));
    } catch {
      return null;
    }
  }

  /** All of them or none. With no entry, it removes the path. Says whether it could. */
  async write(entries: Map<string, Entry | null>): Promise<boolean> {
    let transaction: IDBTransaction | undefined;
    try {
      transaction = this.connection.transaction(FILES, "readwrite", { durability: "strict" });
      const files = transaction.objectStore(FILES);
      for (const [path, entry] of entries) {
        if (entry) files.put(entry, path);
        else files.delete(path);
      }
      // Otherwise it would wait to hear from the page again, and a tab that is closing never answers.
      transaction.commit();
    } catch {
      transaction?.abort();
      return false;
    }
    return finished(transaction).then(() => true, () => false);
  }
}
