// An author's projects, whether or not they have yet been brought over from version 1.

import { isMain, type Language, languageOf, type Project } from "../project/project";
import { migrate } from "../project/version-1";
import { oldProjects } from "./local";
import * as shelf from "./shelf";

export interface Summary {
  id: string;
  name: string;
  language: Language;
  /** Of its last change, which version 1 did not record. */
  time: number | null;
  /** What is stored, if it cannot be opened. */
  damage?: { reason: string; text: string };
}

export interface Found {
  project: Project;
  isStored: boolean;
}

/** Newest first. `failure` is why the list may be short. */
export async function listProjects(): Promise<{ projects: Summary[]; failure: string | null }> {
  let failure: string | null = null;
  const { heads, migrated } = await shelf.list().catch((error: Error) => {
    failure = error.message;
    return { heads: [], migrated: [] as string[] };
  });
  const own = heads.sort((a, b) => b.time - a.time).map(({ id, name, time, files }): Summary => (
    { id, name, time, language: languageOf(files.find(([path]) => isMain(path))?.[0] ?? "") }
  ));
  const old = oldProjects().filter(({ id }) => !migrated.includes(id)).map(({ id, name, text, fragment, parsed }): Summary =>
    typeof parsed === "string"
      ? { id, name, time: null, language: languageOf(fragment), damage: { reason: parsed, text } }
      : { id, name, time: null, language: languageOf(parsed.origin) });
  return { projects: [...own, ...old], failure };
}

export async function findProject(id: string): Promise<Found | null> {
  const old = id.startsWith(shelf.VERSION_1_ID) ? oldProjects().find((old) => old.id === id) : undefined;
  // One of version 1 still opens where IndexedDB does not.
  const stored = await shelf.load(id).catch((error: unknown) => {
    if (!old) throw error;
  });
  if (stored) return { project: stored, isStored: true };
  if (!old || !(await listProjects()).projects.some((listed) => listed.id === id)) return null;
  if (typeof old.parsed === "string") throw new Error(old.parsed);
  return { project: { ...(await migrate(old.parsed)), name: old.name }, isStored: false };
}
