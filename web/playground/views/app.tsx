// The whole page.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";

import { dialog, news, questions } from "../dialogs";
import icon from "../icon.svg";
import { follow, isOpening, openWorkspace, screen } from "../navigation";
import { isDragging } from "../shortcuts";
import { Editing } from "./editing";
import { Playing } from "./playing";
import { ProjectsDialog } from "./projects-dialog";
import { QuestionDialog } from "./question-dialog";
import { ShareDialog } from "./share-dialog";
import { VersionsDialog } from "./versions-dialog";

function Screen(): JSX.Element {
  const shown = screen.value;
  const name = shown.is === "editing" ? shown.workspace.draft.project.value.name : shown.is === "playing" ? shown.project.name : null;
  useEffect(() => void (document.title = name === null ? "gamehost playground" : `${name} · gamehost`), [name]);
  if (shown.is === "editing") return <Editing key={shown.workspace} workspace={shown.workspace} />;
  if (shown.is === "playing") return <Playing key={shown.code} project={shown.project} code={shown.code} />;
  if (isOpening.value) return <div class="cover"><progress aria-label="Loading" /></div>;
  return (
    <div class="cover">
      <img src={icon} alt="" width={56} height={56} />
      {shown.is === "failed" && <div role="alert"><h1>{shown.title}</h1><p>{shown.reason}</p></div>}
      <div class="buttons">
        {shown.is === "failed" && <button onClick={() => void follow()}>Try again</button>}
        <button class="main" onClick={() => (dialog.value = "projects")}>Projects</button>
      </div>
    </div>
  );
}

/** It is a popover so as to show over a dialog. */
function News(): JSX.Element {
  const show = (element: HTMLElement | null): void => {
    if (element && "togglePopover" in element) for (const on of [false, true]) element.togglePopover(on);
  };
  return <div role="status">{news.value && <p key={news.value} ref={show} popover="manual" class="news">{news.value}</p>}</div>;
}

export function App(): JSX.Element {
  const [workspace, [question]] = [openWorkspace(), questions.value];
  return (
    <>
      <Screen />
      {workspace && isOpening.value && <progress class="opening" aria-label="Opening" />}
      {isDragging.value && <div class="dropping">Drop files to add them, or a zip or a game's folder to open it</div>}
      {dialog.value === "projects" && <ProjectsDialog />}
      {dialog.value === "versions" && workspace && <VersionsDialog workspace={workspace} />}
      {dialog.value === "share" && workspace && <ShareDialog workspace={workspace} />}
      {question && <QuestionDialog key={question} question={question} answer={question.answer} />}
      <News />
    </>
  );
}
