// The projects that this browser keeps, and their earlier versions.

import { areSame, Content, type Files, type Project, type SavePlace } from "../project/project";
import { type Head, type Manifest, ofProject, type StoredVersion, transact, type Transaction } from "./database";
import { merge, type Merged } from "./merge";

const MOST_VERSIONS = 50;

export interface Version {
  time: number;
  files: Files;
}

const channel = new BroadcastChannel("gamehost-playground");

/** For what other tabs store or delete. A tab that is asleep may miss some. */
export function onChange(listener: (id: string) => void, signal: AbortSignal): void {
  channel.addEventListener("message", ({ data }: MessageEvent<string>) => listener(data), { signal });
}

const manifestOf = (files: Files): Manifest => [...files].map(([path, { hash }]) => [path, hash]);

async function readFiles(transaction: Transaction, { id, files }: Head | StoredVersion, known: Files[] = []): Promise<Files> {
  const atHand = new Map(known.flatMap((files) => [...files.values()]).map((content) => [content.hash, content]));
  const read = async (hash: string): Promise<Content> => {
    const bytes = await transaction.objectStore("contents").get([id, hash]);
    if (!bytes) throw new Error("a file is missing");
    return new Content(bytes, hash);
  };
  return new Map(await Promise.all(files.map(async ([path, hash]) => [path, atHand.get(hash) ?? (await read(hash))] as const)));
}

async function readProject(transaction: Transaction, id: string, known?: Files[]): Promise<Project | null> {
  const head = await transaction.objectStore("projects").get(id);
  return head ? { name: head.name, saves: head.saves, files: await readFiles(transaction, head, known) } : null;
}

export const load = (id: string): Promise<Project | null> => transact("readonly", (transaction) => readProject(transaction, id));

export function list(): Promise<{ heads: Head[]; migrated: string[] }> {
  return transact("readonly", async (transaction) => ({
    heads: await transaction.objectStore("projects").getAll(),
    migrated: await transaction.objectStore("migrated").getAllKeys(),
  }));
}

/** Oldest first. */
export function versionsOf(id: string): Promise<StoredVersion[]> {
  return transact("readonly", (transaction) => transaction.objectStore("versions").getAll(ofProject(id)));
}

export const loadVersion = (version: StoredVersion): Promise<Files> => transact("readonly", (transaction) => readFiles(transaction, version));

/** Gives where its saves are, if it was stored. */
export async function remove(id: string): Promise<SavePlace | undefined> {
  const [head] = await transact("readwrite", (transaction) => Promise.all([
    transaction.objectStore("projects").get(id),
    transaction.objectStore("projects").delete(id),
    transaction.objectStore("versions").delete(ofProject(id)),
    transaction.objectStore("contents").delete(ofProject(id)),
    markMigrated(transaction, id),
  ]));
  channel.postMessage(id);
  return head?.saves;
}

export const VERSION_1_ID = "v1-";

async function markMigrated(transaction: Transaction<"readwrite">, id: string): Promise<void> {
  if (id.startsWith(VERSION_1_ID)) await transaction.objectStore("migrated").put(true, id);
}

/** The version whose loss leaves the smallest gap for its age, so that they thin out into the past. Never the first or the last. */
function leastMissed(versions: StoredVersion[]): number {
  const times = versions.map(({ time }) => time);
  const newest = times.at(-1) ?? 0;
  const gaps = times.map((time, place) => ((times[place + 1] ?? Infinity) - (times[place - 1] ?? -Infinity)) / (newest - time + 1));
  return gaps.indexOf(Math.min(...gaps));
}

/** Deletes the contents that none of `users` has. Gives the hashes of those that they have, and are not stored. */
async function collect(transaction: Transaction<"readwrite">, id: string, users: { files: Manifest }[]): Promise<Set<string>> {
  const store = transaction.objectStore("contents");
  const wanted = new Set(users.flatMap(({ files }) => files.map(([, hash]) => hash)));
  for (const key of await store.getAllKeys(ofProject(id))) {
    if (!wanted.delete(key[1])) await store.delete(key);
  }
  return wanted;
}

export function removeVersion({ id, time }: StoredVersion): Promise<unknown> {
  return transact("readwrite", async (transaction) => {
    const store = transaction.objectStore("versions");
    await store.delete([id, time]);
    return collect(transaction, id, [...(await transaction.objectStore("projects").getAll(id)), ...(await store.getAll(ofProject(id)))]);
  });
}

async function write(transaction: Transaction<"readwrite">, id: string, project: Project, added: Version[]): Promise<void> {
  const versionStore = transaction.objectStore("versions");
  const versions = await versionStore.getAll(ofProject(id));
  for (const { time, files } of added) {
    const last = versions.at(-1);
    if (last?.files.length === files.size && last.files.every(([path, hash]) => files.get(path)?.hash === hash)) continue;
    const version = { id, time: Math.max(time, (last?.time ?? 0) + 1), files: manifestOf(files) };
    versions.push(version);
    await versionStore.put(version);
  }
  while (versions.length > MOST_VERSIONS) {
    for (const { time } of versions.splice(leastMissed(versions), 1)) await versionStore.delete([id, time]);
  }
  const head = { id, name: project.name, saves: project.saves, time: Date.now(), files: manifestOf(project.files) };
  const missing = await collect(transaction, id, [head, ...versions]);
  for (const { hash, bytes } of [project, ...added].flatMap(({ files }) => [...files.values()])) {
    if (missing.delete(hash)) await transaction.objectStore("contents").put(bytes, [id, hash]);
  }
  await transaction.objectStore("projects").put(head);
  await markMigrated(transaction, id);
}

/**
 * Takes in what other tabs have stored since `base`, and stores the result with `versions`. Gives nothing if the project is no
 * longer stored, and there is no change that would bring it back.
 */
export async function exchange(id: string, base: Project | null, ours: Project, versions: Version[]): Promise<Merged | null> {
  let hasWritten = false;
  const merged = await transact("readwrite", async (transaction) => {
    const theirs = await readProject(transaction, id, [ours.files, base?.files ?? new Map()]);
    if (!theirs && ours === base && versions.length === 0) return null;
    // Two tabs can both bring over one of version 1's projects, and then began from the same files.
    const merged = theirs ? merge(base ?? { ...ours, files: versions[0]?.files ?? ours.files }, ours, theirs) : { project: ours, copies: [] };
    const { name, files } = merged.project;
    hasWritten = versions.length > 0 || name !== theirs?.name || !areSame(files, theirs.files);
    if (hasWritten) await write(transaction, id, merged.project, versions);
    return merged;
  });
  if (hasWritten) channel.postMessage(id);
  return merged;
}
