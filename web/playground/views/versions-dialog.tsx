// A project's earlier versions.

import { Copy, Download, Trash2 } from "lucide-preact";
import type { JSX } from "preact";

import { attempt, confirm, dialog, tell } from "../dialogs";
import type { Files, Project } from "../project/project";
import { storeCopy } from "../project-actions";
import type { Manifest, StoredVersion } from "../storage/database";
import { loadVersion, removeVersion, versionsOf } from "../storage/shelf";
import { download, type Workspace } from "../workspace";
import { Dialog, IconButton, timeOf, useLoaded, Waiting } from "./parts";

const MOST_NAMED = 4;

/** Nothing if it is as the project is now. */
function differences(then: Manifest, now: Files): string {
  const had = new Set(then.map(([path]) => path));
  const groups = {
    "An earlier": then.filter(([path, hash]) => (now.get(path)?.hash ?? hash) !== hash).map(([path]) => path),
    With: [...had].filter((path) => !now.has(path)),
    Without: [...now.keys()].filter((path) => !had.has(path)),
  };
  return Object.entries(groups).filter(([, paths]) => paths.length > 0).map(([words, paths]) =>
    `${words} ${paths.slice(0, MOST_NAMED).join(", ")}${paths.length > MOST_NAMED ? ` and ${paths.length - MOST_NAMED} more` : ""}.`).join(" ");
}

function Row({ version, workspace, refresh }: { version: StoredVersion; workspace: Workspace; refresh: () => void }): JSX.Element {
  const { draft } = workspace;
  const [about, time] = [differences(version.files, draft.files.value), timeOf(version.time)];
  const use = (action: (project: Project) => unknown) => (): void =>
    attempt("That did not work", loadVersion(version).then((files) => action({ ...draft.project.value, files })));
  const goBack = async ({ files }: Project): Promise<void> => {
    await draft.sync();
    const { isSafe } = draft;
    if (!isSafe && !(await confirm({ title: "Go back to this version?", ...workspace.wayBack, yes: "Go back", isDangerous: true }))) return;
    draft.change(files, true);
    dialog.value = null;
    tell(`Went back to the version of ${time.replace("Today", "today")}.${isSafe ? " What you had is a version too." : ""}`);
  };
  const remove = async (): Promise<void> => {
    if (!(await confirm({ title: "Delete this version?", text: [`${time}. ${about}`], yes: "Delete", isDangerous: true }))) return;
    await removeVersion(version);
    refresh();
  };
  return (
    <li>
      <div class="about"><b>{time}</b><small>{about || "The same as now."}</small></div>
      <IconButton icon={Copy} label="Make a project of it" onClick={use(storeCopy)} />
      <IconButton icon={Download} label="Download it" onClick={use(download)} />
      <IconButton icon={Trash2} label="Delete it" onClick={() => attempt("It was not deleted", remove())} />
      <button disabled={about === ""} onClick={use(goBack)}>Go back</button>
    </li>
  );
}

export function VersionsDialog({ workspace }: { workspace: Workspace }): JSX.Element {
  const { draft } = workspace;
  const versions = useLoaded(async () => {
    await draft.sync();
    return draft.id.value === null ? [] : (await versionsOf(draft.id.value)).reverse();
  });
  const keep = (): void => {
    draft.keepVersion();
    versions.again();
  };
  return (
    <Dialog title="Versions" kind="versions" onClose={() => (dialog.value = null)}>
      <div class="toolbar">
        <p class="dim">One is kept every two minutes while you work, and before anything is deleted or replaced.</p>
        <button onClick={keep}>Keep one now</button>
      </div>
      <div class="scrolling">
        <Waiting loading={versions} />
        {versions.value?.length === 0 && <p class="dim">There are none yet.</p>}
        <ul class="rows" aria-label="Versions">{versions.value?.map((version) => <Row key={version.time} version={version} workspace={workspace} refresh={versions.again} />)}</ul>
      </div>
    </Dialog>
  );
}
