// Two tabs' changes to one project.

import { freePath, withSuffix } from "../project/paths";
import { areSame, type Content, type Project } from "../project/project";

export interface Merged {
  project: Project;
  /** The new files that hold their versions of those that both changed. */
  copies: string[];
}

/** Both began as `base`. A file that one changed and the other deleted stays. */
export function merge(base: Project, ours: Project, theirs: Project): Merged {
  const files = new Map(ours.files);
  const clashes: [string, Content][] = [];
  for (const path of new Set([...base.files.keys(), ...theirs.files.keys()])) {
    const [was, mine, other] = [base, ours, theirs].map(({ files }) => files.get(path));
    if (other?.hash === was?.hash || other?.hash === mine?.hash) continue;
    if (!other) {
      if (mine?.hash === was?.hash) files.delete(path);
    } else if (!mine || mine.hash === was?.hash) {
      files.set(path, other);
    } else {
      clashes.push([path, other]);
    }
  }
  const copies = clashes.map(([path, content]) => {
    const copy = freePath(withSuffix(path, "-other-tab"), files);
    files.set(copy, content);
    return copy;
  });
  const name = ours.name === base.name ? theirs.name : ours.name;
  return { project: name === ours.name && areSame(files, ours.files) ? ours : { ...ours, name, files }, copies };
}
