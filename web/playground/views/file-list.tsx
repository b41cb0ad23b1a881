// The project's files, by folder.

import { File, FileCode, FilePlus, Image, type LucideIcon, Map as MapIcon, Music, Sparkles, Type, Upload } from "lucide-preact";
import type { JSX } from "preact";

import { newFile, receive } from "../file-actions";
import { folderOf, type Kind, kindOf, nameOf } from "../project/paths";
import { isMain } from "../project/project";
import type { Workspace } from "../workspace";
import { Button, Chooser } from "./parts";

const ICONS: Record<Kind, LucideIcon> = {
  script: FileCode, shader: Sparkles, picture: Image, sheet: Image, sound: Music, module: Music, font: Type, map: MapIcon, data: File,
};
/** A project with more files than this starts with its folders closed. */
const FEW = 16;

const { compare } = new Intl.Collator(undefined, { numeric: true });

export function FileList({ workspace }: { workspace: Workspace }): JSX.Element {
  const [files, shown, broken] = [workspace.draft.files.value, workspace.path.value, workspace.game.problem.value?.path];
  const paths = [...files.keys()].sort((a, b) => Number(isMain(b)) - Number(isMain(a)) || compare(a, b));
  const folders = new Map<string, string[]>();
  for (const path of paths) folders.set(folderOf(path), [...(folders.get(folderOf(path)) ?? []), path]);
  const rows = (folder: string): JSX.Element[] => (folders.get(folder) ?? []).map((path) => {
    const kind = kindOf(path, files.get(path));
    const Icon = ICONS[kind];
    return (
      <button key={path} class={`file ${kind}${path === broken ? " broken" : ""}`} title={path} aria-current={path === shown} onClick={() => workspace.show(path)}>
        <Icon size={15} /><span>{nameOf(path)}</span>
      </button>
    );
  });
  return (
    <section class="files" aria-label="Files">
      <div class="list">
        {rows("")}
        {[...folders.keys()].filter(Boolean).sort(compare).map((folder) => (
          <details key={folder} data-folder={folder} open={paths.length <= FEW || folder === folderOf(shown) || undefined}>
            <summary title={folder}>{folder.slice(0, -1)}</summary>
            {rows(folder)}
          </details>
        ))}
      </div>
      <div class="adding">
        <Button icon={FilePlus} label="New file" onClick={() => void newFile(workspace)} />
        <Chooser icon={Upload} label="Add files" onFiles={receive} />
        <p>Or drop or paste pictures, sounds, fonts and maps.</p>
      </div>
    </section>
  );
}
