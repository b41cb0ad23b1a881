// What is open, which the address's fragment says. Nothing takes the place of work that is not stored without asking.

import { effect, signal } from "@preact/signals";

import { IS_STORAGE_FLEETING, randomName } from "../page/browser";
import { confirm, dialog, questions, sentence, tell } from "./dialogs";
import { openReferenceExample } from "./help/examples";
import { FIRST_EXAMPLE, openExample, TEMPLATES } from "./project/library";
import { fromLink } from "./project/link";
import { isTest } from "./project/paths";
import type { Project } from "./project/project";
import { fromTemplate } from "./project/templates";
import { lastOpenedInVersion1, oldProjects, setSetting, setting } from "./storage/local";
import { findProject, listProjects } from "./storage/projects";
import { Workspace } from "./workspace";

export type Screen =
  | { is: "empty" }
  | { is: "failed"; title: string; reason: string }
  | { is: "playing"; project: Project; code: string }
  | { is: "editing"; workspace: Workspace };

interface Destination {
  fragment: string;
  /** Starts it, so call it only once it is to show. */
  enter: () => Screen;
}

export const screen = signal<Screen>({ is: "empty" });
export const isOpening = signal(false);

let shownFragment: string | null = null;
let turns = 0;

export const openWorkspace = (): Workspace | null => (screen.value.is === "editing" ? screen.value.workspace : null);

const editing = (fragment: string, ...given: ConstructorParameters<typeof Workspace>): Destination =>
  ({ fragment, enter: () => ({ is: "editing", workspace: new Workspace(...given) }) });

async function example(origin: string): Promise<Destination> {
  const project = await openExample(origin);
  return editing(`example=${origin}`, origin.startsWith(TEMPLATES) ? fromTemplate(project) : project, null, false);
}

/** One that is a test opens with that showing, and runs it. */
async function referenceExample(address: string): Promise<Destination> {
  const project = await openReferenceExample(address);
  const enter = (): Screen => {
    const [workspace, test] = [new Workspace(project, null, false), [...project.files.keys()].find(isTest)];
    if (test !== undefined) {
      workspace.show(test);
      workspace.panel.value = "tests";
      void workspace.runTests(false);
    }
    return { is: "editing", workspace };
  };
  return { fragment: `reference=${address}`, enter };
}

async function stored(id: string): Promise<Destination | null> {
  const found = await findProject(id);
  return found && editing(`project=${id}`, found.project, id, found.isStored);
}

/** Version 1 kept an author's changes under the address that they opened. */
async function storedInVersion1(fragment: string | null): Promise<Destination | null> {
  const old = oldProjects().find((old) => old.fragment.replace(/(~\d+)+$/, "") === fragment && typeof old.parsed !== "string");
  return old ? stored(old.id) : null;
}

async function lastOpened(): Promise<Destination> {
  const id = setting("last");
  const found = await (id === null ? storedInVersion1(lastOpenedInVersion1()) : stored(id));
  if (found) return found;
  const [newest] = (await listProjects()).projects.filter(({ damage }) => !damage);
  return (newest && (await stored(newest.id))) ?? example(FIRST_EXAMPLE);
}

async function sent(kind: string, code: string): Promise<Destination> {
  const { project, differing } = await fromLink(code);
  if (differing.length > 0) tell(`This playground's ${differing.join(", ")} may differ from what was sent.`);
  const fragment = `${kind}=${code}`;
  if (oldProjects().some((old) => old.fragment.startsWith(fragment))) tell("This is the link as it was sent. Your changes to it are in Projects.");
  return kind === "play" ? { fragment, enter: () => ({ is: "playing", project, code }) } : editing(fragment, project, null, false, "link");
}

async function destinationOf(fragment: string): Promise<Destination> {
  const [, kind = "", rest = ""] = /^(?:(\w+)=)?(.*)$/s.exec(fragment) ?? [];
  if (kind === "play" || kind === "code") return sent(kind, rest);
  if (kind === "example") return example(rest);
  if (kind === "reference") return referenceExample(rest);
  // The second is a link of the reference, opened in a tab of its own.
  if (fragment === "" || kind === "manual") return lastOpened();
  if (kind !== "project") return (await storedInVersion1(fragment)) ?? example(fragment);
  const found = await stored(rest);
  if (found) return found;
  throw new Error("it was deleted, or made in another browser. A project's address works only where it was made: to send a game, use Share");
}

async function mayLeave(): Promise<boolean> {
  const workspace = openWorkspace();
  await workspace?.draft.sync();
  if (!workspace || workspace.draft.isSafe) return true;
  return confirm({
    title: "Your changes are not stored",
    text: [`If you open something else, what you have done to “${workspace.draft.project.value.name}” is lost.`],
    aside: { label: "Download first", action: () => workspace.download() },
    yes: "Open it anyway",
    isDangerous: true,
  });
}

function showAddress(): void {
  if (shownFragment !== null) history.replaceState(null, "", `#${shownFragment}`);
}

function arrive({ fragment, enter }: Destination): void {
  openWorkspace()?.close();
  shownFragment = fragment;
  dialog.value = null;
  for (const question of questions.value) question.answer(null);
  screen.value = enter();
  showAddress();
}

/** Opens what the address says. */
export async function follow(): Promise<void> {
  const [turn, fragment] = [++turns, location.hash.slice(1)];
  isOpening.value = fragment !== shownFragment;
  if (!isOpening.value) return;
  const destination = await destinationOf(fragment).catch(sentence);
  if (turn !== turns) return;
  isOpening.value = false;
  if (typeof destination === "string") return fail(fragment, destination);
  // Only now, since the editor took keys while that loaded.
  const isAllowed = await mayLeave();
  if (turn !== turns) return;
  if (isAllowed) arrive(destination);
  else showAddress();
}

async function fail(fragment: string, reason: string): Promise<void> {
  const what = /^(play|code)=/.test(fragment) ? "That link" : fragment.startsWith("project=") ? "That project" : fragment ? "That example" : "Your project";
  const title = `${what} cannot be opened`;
  if (!openWorkspace()) {
    [shownFragment, screen.value] = [null, { is: "failed", title, reason }];
    return;
  }
  showAddress();
  if (await confirm({ title, text: [reason], yes: "Try again" })) location.hash = fragment;
}

export function go(fragment: string): void {
  dialog.value = null;
  if (fragment === location.hash.slice(1)) void follow();
  else location.hash = fragment;
}

export async function openNew(project: Project): Promise<void> {
  const turn = ++turns;
  isOpening.value = false;
  if (!(await mayLeave()) || turn !== turns) return showAddress();
  const id = randomName();
  history.pushState(null, "", `#project=${id}`);
  arrive(editing(`project=${id}`, project, id, false));
}

/** For a project that has been deleted, so there is nothing to ask. */
export function closeProject(): void {
  openWorkspace()?.close();
  [shownFragment, screen.value] = [null, { is: "empty" }];
  history.replaceState(null, "", "#");
}

export function beginNavigation(): void {
  window.addEventListener("hashchange", () => void follow());
  window.addEventListener("beforeunload", (event) => {
    const draft = openWorkspace()?.draft;
    if (draft && (!draft.isSafe || (IS_STORAGE_FLEETING && draft.id.value !== null))) event.preventDefault();
  });
  // An example or a link gets an address of its own with its first change.
  effect(() => {
    const id = openWorkspace()?.draft.id.value ?? null;
    if (id === null) return;
    shownFragment = `project=${id}`;
    setSetting("last", id);
    if (!isOpening.peek()) showAddress();
  });
  void follow();
}
