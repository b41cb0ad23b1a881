// The project's tests, and how they went.

import { Camera, Check, FilePlus, Play, Square, X } from "lucide-preact";
import type { JSX } from "preact";

import { sentence } from "../dialogs";
import { addBlankFile } from "../file-actions";
import { isTest, nameOf } from "../project/paths";
import { type Content, languageOf, mainOf } from "../project/project";
import type { TestResult, TestRun } from "../tools/test-run";
import type { Workspace } from "../workspace";
import { ProblemText } from "./file-view";
import { Button, useUrl } from "./parts";

function Picture({ path, content }: { path: string; content: Content }): JSX.Element {
  return <figure><img src={useUrl(content.bytes, "image/png")} alt="" /><figcaption>{nameOf(path)}</figcaption></figure>;
}

function Result({ result: { path, name, output, failure, pictures }, workspace }: { result: TestResult; workspace: Workspace }): JSX.Element {
  return (
    <li class={failure ? "failed" : "passed"}>
      <div class="name">{failure ? <X size={15} aria-label="Failed" /> : <Check size={15} aria-label="Passed" />}<span>{name}</span><small>{path}</small></div>
      {output.length > 0 && <pre>{output.slice(-50).join("\n")}</pre>}
      {failure && <ProblemText problem={failure} onChoice={() => workspace.goTo(failure)} />}
      {pictures.length > 0 && <div class="pictures">{pictures.map(([path, content]) => <Picture key={path} path={path} content={content} />)}</div>}
    </li>
  );
}

function summary(run: TestRun, isStale: boolean): string {
  const [results, ending] = [run.results.value, run.ending.value];
  const failed = results.filter(({ failure }) => failure).length;
  const counts = `${results.length - failed} passed, ${failed} failed`;
  if (!ending) return `Running: ${counts}`;
  if (ending.is === "failed") return sentence(ending.reason);
  return ending.is === "stopped" ? `Stopped: ${counts}` : isStale ? `${counts}, before your last change` : counts;
}

export function Tests({ workspace }: { workspace: Workspace }): JSX.Element {
  const [files, run] = [workspace.draft.files.value, workspace.testRun.value];
  if (![...files.keys()].some(isTest)) {
    return (
      <div class="empty">
        <p>A test plays your game with no window, and checks what happens.</p>
        <Button icon={FilePlus} label="Add a test" onClick={() => addBlankFile(workspace, `main_test.${languageOf(mainOf(files))}`)} />
      </div>
    );
  }
  const isRunning = run !== null && run.ending.value === null;
  return (
    <div class="tests">
      <div class="toolbar">
        {isRunning ? <Button icon={Square} label="Stop" onClick={() => run.stop()} /> : <Button class="main" icon={Play} label="Run tests" onClick={() => void workspace.runTests(false)} />}
        <Button icon={Camera} label="Update snapshots" disabled={isRunning} onClick={() => void workspace.runTests(true)} />
        <span id="test-summary" aria-live="polite">{run && summary(run, run.files !== files)}</span>
      </div>
      <ul>{run?.results.value.map((result) => <Result key={result} result={result} workspace={workspace} />)}</ul>
    </div>
  );
}
