// Making, renaming, copying and deleting projects.

import { randomName } from "../page/browser";
import { eraseSpace } from "../page/store";
import { ask, confirm, tell } from "./dialogs";
import { closeProject, openNew, openWorkspace } from "./navigation";
import { type Language, ownSavePlace, type Project, tidyName } from "./project/project";
import { blankProject } from "./project/templates";
import type { Draft } from "./storage/draft";
import { findProject, type Found, type Summary } from "./storage/projects";
import * as shelf from "./storage/shelf";
import { download } from "./workspace";

const askName = async (title: string, yes: string, value: string): Promise<string | null> => {
  const name = await ask({ title, yes, field: { label: "Its name", value } });
  return name === null ? null : tidyName(name);
};

function draftOf(id: string): Draft | null {
  const draft = openWorkspace()?.draft;
  return draft?.id.value === id ? draft : null;
}

async function find(id: string): Promise<Found> {
  const project = draftOf(id)?.project.value;
  const found = project ? { project, isStored: true } : await findProject(id);
  if (!found) throw new Error("it has been deleted");
  return found;
}

export async function newProject(language: Language): Promise<void> {
  const name = await askName("New project", "Make it", "My game");
  if (name !== null) await openNew(blankProject(name, language));
}

export async function renameDraft(draft: Draft): Promise<void> {
  const name = await askName("Rename the project", "Rename", draft.project.value.name);
  if (name !== null) draft.rename(name);
  await draft.sync();
}

export async function renameProject({ id, name: old }: Summary): Promise<void> {
  const draft = draftOf(id);
  if (draft) return renameDraft(draft);
  const name = await askName("Rename the project", "Rename", old);
  if (name === null) return;
  const { project, isStored } = await find(id);
  await shelf.exchange(id, isStored ? project : null, { ...project, name }, []);
}

/** It starts with no saves. */
export async function storeCopy(project: Project): Promise<void> {
  const [id, name] = [randomName(), tidyName(`Copy of ${project.name}`)];
  await shelf.exchange(id, null, { name, files: project.files, saves: ownSavePlace(id, project.saves.name) }, []);
  tell(`“${name}” is among your projects.`);
}

export const copyProject = async ({ id }: Summary): Promise<void> => storeCopy((await find(id)).project);
export const downloadProject = async ({ id }: Summary): Promise<void> => download((await find(id)).project);

export async function deleteProject({ id, name }: Summary, downloadFirst: () => void): Promise<void> {
  const text = ["Its files, all of their earlier versions and its own saves go for good."];
  if (!(await confirm({ title: `Delete “${name}”?`, text, aside: { label: "Download first", action: downloadFirst }, yes: "Delete", isDangerous: true }))) return;
  const draft = draftOf(id);
  await draft?.sync();
  const saves = (await shelf.remove(id)) ?? draft?.project.value.saves;
  // Its game may save as it ends.
  if (draft) closeProject();
  if (saves?.isOwn) eraseSpace(saves.space);
  // There may be room for it now.
  await openWorkspace()?.draft.sync();
}
