// An author's projects, and what a new one can begin as.

import { signal } from "@preact/signals";
import { Copy, Download, FileArchive, FolderOpen, PencilLine, Plus, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";

import { saveAs } from "../../page/browser";
import { attempt, dialog, sentence } from "../dialogs";
import { openFolder, openZip } from "../file-actions";
import { go, openWorkspace } from "../navigation";
import { worksOffline } from "../offline/register";
import { type Example, loadIndex, pictureOf, TEMPLATES, titleOf } from "../project/library";
import { type Language, LANGUAGE_NAMES, languageOf } from "../project/project";
import { copyProject, deleteProject, downloadProject, newProject, renameProject } from "../project-actions";
import { setSetting, setting } from "../storage/local";
import { listProjects, type Summary } from "../storage/projects";
import { onChange } from "../storage/shelf";
import { Button, Chooser, Dialog, IconButton, timeOf, useLoaded, Waiting } from "./parts";

const GALLERIES = [["Templates", TEMPLATES], ["Games", "scripts/"], ["Examples", "examples/"]] as const;

const language = signal<Language>(setting("language") === "rhai" ? "rhai" : "lua");

function Row({ project, refresh }: { project: Summary; refresh: () => void }): JSX.Element {
  const { id, name, time, damage } = project;
  const act = (failure: string, work: Promise<void>): void => attempt(`“${name}” was not ${failure}`, work.finally(refresh));
  const download = (): void => (damage ? saveAs(new File([damage.text], "unreadable-project.txt")) : act("downloaded", downloadProject(project)));
  const about = damage ? `It cannot be opened: ${damage.reason}.` : `${LANGUAGE_NAMES[project.language]} · ${time === null ? "From the earlier playground" : timeOf(time)}`;
  return (
    <li aria-label={name}>
      <button class="open" disabled={damage !== undefined} aria-current={openWorkspace()?.draft.id.value === id} onClick={() => go(`project=${id}`)}>
        <b>{name}</b><small>{about}</small>
      </button>
      {!damage && <IconButton icon={PencilLine} label="Rename" onClick={() => act("renamed", renameProject(project))} />}
      {!damage && <IconButton icon={Copy} label="Make a copy" onClick={() => act("copied", copyProject(project))} />}
      <IconButton icon={Download} label="Download" onClick={download} />
      <IconButton icon={Trash2} label="Delete" onClick={() => act("deleted", deleteProject(project, download))} />
    </li>
  );
}

function Own(): JSX.Element {
  const listing = useLoaded(async () => {
    await openWorkspace()?.draft.sync();
    return listProjects();
  });
  useEffect(() => {
    const closing = new AbortController();
    onChange(listing.again, closing.signal);
    return () => closing.abort();
  }, []);
  const { projects, failure = null } = listing.value ?? {};
  return (
    <section aria-label="Your projects">
      <h3>Your projects</h3>
      <Waiting loading={listing} />
      {failure !== null && <p class="flaw">{sentence(failure)}</p>}
      {projects?.length === 0 && failure === null && <p class="dim">None yet. Start a blank one, or open an example and change it.</p>}
      <ul class="rows">{projects?.map((project) => <Row key={project.id} project={project} refresh={listing.again} />)}</ul>
    </section>
  );
}

/** In the chosen language where there is a choice. */
function Gallery({ title, examples }: { title: string; examples: Example[] }): JSX.Element {
  const hasTwin = ({ origin }: Example): boolean => examples.some((other) => other.origin !== origin && pictureOf(other.origin) === pictureOf(origin));
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      <div class="gallery">
        {examples.filter((example) => languageOf(example.origin) === language.value || !hasTwin(example)).map(({ origin, about }) => (
          <button key={origin} title={about} data-origin={origin} onClick={() => go(`example=${origin}`)}>
            <img src={pictureOf(origin)} alt="" loading="lazy" />
            <b>{titleOf(origin)}{languageOf(origin) !== language.value && <i>{LANGUAGE_NAMES[languageOf(origin)]}</i>}</b>
            <small>{about}</small>
          </button>
        ))}
      </div>
    </section>
  );
}

export function ProjectsDialog(): JSX.Element {
  const index = useLoaded(loadIndex);
  const examplesIn = (folder: string): Example[] => index.value?.examples.filter(({ origin }) => origin.startsWith(folder)) ?? [];
  const choice = (each: Language): JSX.Element => (
    <button aria-pressed={language.value === each} onClick={() => setSetting("language", (language.value = each))}>{LANGUAGE_NAMES[each]}</button>
  );
  return (
    <Dialog title="Projects" kind="projects" onClose={() => (dialog.value = null)}>
      <div class="toolbar">
        <Button class="main" icon={Plus} label="New project" onClick={() => void newProject(language.value)} />
        <div class="choices" role="group" aria-label="Language">{choice("lua")}{choice("rhai")}</div>
        <span class="spacer" />
        <Chooser icon={FileArchive} label="Open a zip" accept=".zip,application/zip" onFiles={([zip]) => zip && openZip(zip)} />
        <Chooser icon={FolderOpen} label="Open a folder" isForFolder onFiles={openFolder} />
      </div>
      <div class="scrolling">
        <Own />
        <Waiting loading={index} />
        {index.value && GALLERIES.map(([title, folder]) => <Gallery key={title} title={title} examples={examplesIn(folder)} />)}
        <footer>
          Projects are kept in this browser only.{worksOffline.value && " The playground works here with no connection."}{" "}
          <a href="THIRD-PARTY-LICENSES.txt" target="_blank">Licences</a>
        </footer>
      </div>
    </Dialog>
  );
}
