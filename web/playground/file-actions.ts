// Making, renaming, deleting and bringing in files.

import { ask, attempt, confirm, sentence, tell } from "./dialogs";
import { openNew, openWorkspace } from "./navigation";
import { fromFolder, gameInZip } from "./project/archive";
import { asPng, editable, type Incoming, isClutter } from "./project/incoming";
import { checkSizes, clashOf, extensionOf, flawOfPath, freePath, kindOf, nameOf, sizesOf, stemOf } from "./project/paths";
import { changed, type Content, type Files, isMain, languageOf, mainOf } from "./project/project";
import { blankFile } from "./project/templates";
import { damageIn } from "./tools/tools";
import type { Workspace } from "./workspace";

interface NameField {
  label: string;
  value: string;
  suggestions?: [string, string][];
  flaw: (path: string) => string | null;
}

/** Pictures that a game cannot read, and most browsers can. */
const CONVERTED = ["gif", "webp", "bmp", "avif", "ico"];

/** Stricter than for a file that comes in, whose name the game's code may hold already. */
function flawOfNewName(path: string, files: Files): string | null {
  if (/[<>"|?*]|[. ](\/|$)|(^|\/)[. ]/.test(path)) return 'A name cannot hold < > " | ? or *, nor begin or end with a dot or a space.';
  if (extensionOf(path) === "") return "End it with its kind, such as .lua, .png or .json.";
  const flaw = flawOfPath(path) ?? clashOf(path, files);
  return flaw && sentence(flaw);
}

/** The field opens with all but its ending selected, so typing `sub.png` makes `sub.png.png`. */
const withOneEnding = (path: string): string => path.replace(/(\.\w+)\1$/i, "$1");

async function askPath(title: string, yes: string, { flaw, ...field }: NameField): Promise<string | null> {
  const path = await ask({ title, yes, field: { ...field, flaw: (typed) => flaw(withOneEnding(typed)) } });
  return path === null ? null : withOneEnding(path);
}

export function addBlankFile(workspace: Workspace, path: string): void {
  workspace.draft.change(changed(workspace.files, [[path, blankFile(path, mainOf(workspace.files))]]));
  workspace.prefersText.value = true;
  workspace.show(path);
}

export async function newFile(workspace: Workspace): Promise<void> {
  const main = mainOf(workspace.files);
  const language = languageOf(main);
  const names = { Script: `helpers.${language}`, Picture: "hero.png", Shader: "effect.glsl", Data: "level.json", Test: `main_test.${language}` };
  // The number goes before `_test`, which makes it a test.
  const free = (path: string): string => freePath(path, workspace.files).replace(/_test(-\d+)/, "$1_test");
  const path = await askPath("New file", "Make it", {
    label: "Its name, with a / for a folder",
    value: free(names.Script),
    suggestions: Object.entries(names).map(([label, path]) => [label, free(path)]),
    flaw: (path) => flawOfNewName(path, workspace.files) ?? (blankFile(path, main) ? null : "That kind cannot be made here. Bring one in with Add files."),
  });
  if (path !== null) addBlankFile(workspace, path);
}

export async function renameFile(workspace: Workspace, from: string): Promise<void> {
  const isBinary = workspace.files.get(from)?.text === null;
  const flaw = (to: string): string | null =>
    isBinary && extensionOf(to) !== extensionOf(from)
      ? `Keep its ending, .${extensionOf(from)}, which says what kind of file it is.`
      : flawOfNewName(to, changed(workspace.files, [[from, null]]));
  const to = await askPath(`Rename ${from}`, "Rename", { label: "Its new name, with a / for a folder", value: from, flaw });
  if (to === null || to === from) return;
  workspace.renameFile(from, to);
  const named = kindOf(from) === "script" ? new RegExp(`(require|import)\\W+[\\w./]*\\b${stemOf(from).replace(/\W/g, ".")}\\b`) : null;
  const users = [...workspace.files].filter(([path, { text }]) => kindOf(path) === "script" && (named?.test(text ?? "") ?? text?.includes(from)));
  if (users.length > 0) tell(`Change the name in ${users.map(([path]) => path).join(" and ")} too.`);
}

export async function deleteFile(workspace: Workspace, path: string): Promise<void> {
  if (await confirm({ title: `Delete ${path}?`, ...workspace.wayBack, yes: "Delete", isDangerous: true })) workspace.draft.change(changed(workspace.files, [[path, null]]));
}

async function readOne(file: Incoming, path: string, files: Files): Promise<[string, Content]> {
  const flaw = flawOfPath(path);
  if (flaw !== null) throw new Error(flaw);
  checkSizes([...sizesOf(changed(files, [[path, null]])), [path, file.size]]);
  if (file.size === 0 && kindOf(path) !== "script" && kindOf(path) !== "data") throw new Error("it is empty");
  const content = await editable(await file.read());
  if (CONVERTED.includes(extensionOf(path))) {
    return [path.replace(/\w+$/, "png"), await asPng(content).catch(() => Promise.reject(new Error("it is damaged, or this browser cannot read it")))];
  }
  if (kindOf(path) === "data" && content.bytes.includes(0)) throw new Error("a game cannot use this kind of file. Sounds may be WAV, Ogg, MP3 or FLAC, and fonts TTF or OTF");
  return [path, content];
}

/** `isPasted` files have names that nobody chose, so they replace nothing. */
async function addFiles(workspace: Workspace, given: Incoming[], folder: string, isPasted: boolean): Promise<void> {
  checkSizes([...sizesOf(workspace.files), ...given.map(({ path }): [string, number] => [path, 0])]);
  const [added, refused] = [new Map<string, Content>(), new Map<string, string>()];
  for (const file of given) {
    const files = changed(workspace.files, added);
    try {
      const [wanted, content] = await readOne(file, folder + file.path, files);
      const path = isPasted || added.has(wanted) ? freePath(wanted, files) : wanted;
      const clash = files.has(path) ? null : clashOf(path, files);
      if (clash !== null) throw new Error(clash);
      added.set(path, content);
    } catch (error) {
      refused.set(file.path, (error as Error).message);
    }
  }
  // Text can be mended here, so it comes in as it is.
  const unreadable = [...added].filter(([path, { text }]) => text === null || ["picture", "sound"].includes(kindOf(path)) || /^[ot]t[fc]$/.test(extensionOf(path)));
  for (const [path, problem] of await damageIn(changed(workspace.files, added), unreadable.map(([path]) => path))) {
    added.delete(path);
    refused.set(path, problem);
  }
  const taken = [...added].filter(([path, { hash }]) => (workspace.files.get(path)?.hash ?? hash) !== hash).map(([path]) => path);
  if (taken.length > 0 && !(await confirm({ title: `Replace ${taken.join(", ")}?`, ...workspace.wayBack, yes: "Replace" }))) {
    for (const path of taken) added.delete(path);
  }
  if (workspace !== openWorkspace()) throw new Error("another project was opened meanwhile");
  const [first] = added.keys();
  if (first !== undefined) {
    workspace.draft.change(changed(workspace.files, added), taken.length > 0);
    workspace.prefersText.value = false;
    workspace.show(first);
    tell(added.size > 3 ? `Added ${added.size} files.` : `Added ${[...added.keys()].join(", ")}.`);
  }
  const text = [...refused].map(([path, why]) => (why.includes(path) ? sentence(why) : `${path}: ${sentence(why)}`));
  if (text.length > 0) await ask({ title: text.length === 1 ? "A file was not added" : `${text.length} files were not added`, text });
}

export function openFolder(files: Incoming[]): void {
  const [name = ""] = (files[0]?.path ?? "").split("/");
  attempt(`${name || "That folder"} cannot be opened`, fromFolder(files, files.length === 1 ? stemOf(name) : name).then(openNew));
}

export function openZip(zip: Incoming): void {
  attempt(`${zip.path} cannot be opened`, gameInZip(zip).then((files) => fromFolder(files, stemOf(zip.path))).then(openNew));
}

/** One with no script, such as a pack of sprites, is for the open project. */
async function receiveZip(zip: Incoming, folder: string): Promise<void> {
  const files = await gameInZip(zip);
  if (!openWorkspace() || files.some(({ path }) => kindOf(path) === "script")) return openNew(await fromFolder(files, stemOf(zip.path)));
  receive(files.filter(({ path }) => extensionOf(path) !== "zip"), folder);
}

/** A zip with a script, or a folder with a main file, is a project. Anything else goes into the open one's `folder`. */
export function receive(given: Incoming[], folder = "", isPasted = false): void {
  const [workspace, files] = [openWorkspace(), given.filter(({ path }) => !isClutter(path))];
  const [first] = files;
  if (!first) return tell("There was no file in that.");
  if (files.length === 1 && extensionOf(first.path) === "zip") return attempt(`${first.path} cannot be opened`, receiveZip(first, folder));
  if (!workspace || files.some(({ path }) => path.includes("/") && isMain(nameOf(path)))) return openFolder(files);
  attempt("Nothing was added", addFiles(workspace, files, folder, isPasted));
}
