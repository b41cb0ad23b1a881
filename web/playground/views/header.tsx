// The project's name, whether it is stored, and what can be done with all of it.

import { signal } from "@preact/signals";
import { Download, History, LayoutGrid, Share2, X } from "lucide-preact";
import type { JSX } from "preact";

import { IS_SAFARI, IS_STORAGE_FLEETING } from "../../page/browser";
import { dialog } from "../dialogs";
import icon from "../icon.svg";
import { renameDraft } from "../project-actions";
import type { Workspace } from "../workspace";
import { Button, IconButton } from "./parts";

const STATES = { saving: "Saving…", saved: "Saved in this browser", gone: "Not saved", refused: "Not saved" };
const SOURCES = { example: "An example. Edit it to keep it", link: "Sent to you. Edit it to keep it" };

const hasHeardOfSafari = signal(false);

export function Header({ workspace }: { workspace: Workspace }): JSX.Element {
  const { draft, source } = workspace;
  const { state } = draft.keeping.value;
  return (
    <header>
      <img src={icon} alt="gamehost" width={28} height={28} />
      <Button icon={LayoutGrid} label="Projects" onClick={() => (dialog.value = "projects")} />
      <div class="title">
        <h1><button title="Rename the project" onClick={() => void renameDraft(draft)}>{draft.project.value.name}</button></h1>
        <span id="keeping" data-state={state}>{state === "unowned" ? SOURCES[source] : STATES[state]}</span>
      </div>
      <Button class="quiet" icon={History} label="Versions" onClick={() => (dialog.value = "versions")} />
      <Button class="quiet" icon={Download} label="Download" onClick={() => workspace.download()} />
      <Button class="main" icon={Share2} label="Share" onClick={() => (dialog.value = "share")} />
    </header>
  );
}

export function Risk({ workspace }: { workspace: Workspace }): JSX.Element | null {
  const { draft } = workspace;
  const keeping = draft.keeping.value;
  const banner = (text: string, action: JSX.Element): JSX.Element => (
    <div class="risk"><p role="alert">{text}</p><button onClick={() => workspace.download()}>Download it</button>{action}</div>
  );
  if (keeping.state === "refused") {
    return banner(`Your changes are not being kept: ${keeping.reason}. Download the project before you leave.`, <button onClick={() => void draft.sync()}>Try again</button>);
  }
  if (keeping.state === "gone") {
    return banner("This project has been deleted in another tab, or with the browser's data.", <button onClick={() => draft.keepVersion()}>Keep it</button>);
  }
  if (!IS_SAFARI || keeping.state === "unowned" || hasHeardOfSafari.value) return null;
  const when = IS_STORAGE_FLEETING ? "when it closes" : "if you stay away for a week";
  return banner(`This browser may erase your work ${when}.`, <IconButton icon={X} label="Dismiss" onClick={() => (hasHeardOfSafari.value = true)} />);
}
