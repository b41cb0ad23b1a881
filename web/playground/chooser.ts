// The list of what can be opened.

import { element } from "../page/stage";
import { keptKeys, keptProject } from "./draft";
import { languageOf, type Library, titleOf } from "./project";

const GROUPS = { scripts: "Games", examples: "Examples" };

const nameOf = (origin: string): string => `${titleOf(origin)} (${languageOf(origin) === "lua" ? "Lua" : "Rhai"})`;

export class Chooser {
  private readonly select = element("chooser", HTMLSelectElement);
  private readonly others = Object.assign(document.createElement("optgroup"), { label: "Your other work" });

  constructor(
    private readonly library: Library,
    onChoice: (key: string) => void,
  ) {
    for (const [folder, label] of Object.entries(GROUPS)) {
      const group = Object.assign(document.createElement("optgroup"), { label });
      group.append(...library.origins.filter((origin) => origin.startsWith(folder)).map((origin) => new Option(nameOf(origin), origin)));
      this.select.append(group);
    }
    this.select.prepend(this.others);
    this.select.addEventListener("change", () => onChoice(this.select.value));
  }

  /** Also lists the kept work that no game of the library leads to, such as a link that was edited. */
  show(key: string): void {
    const options: HTMLOptionElement[] = [];
    for (const other of keptKeys().filter((other) => !this.library.origins.includes(other))) {
      const project = keptProject(other);
      const source = other.startsWith("code=") ? ", from a link" : "";
      if (project) options.push(new Option(`${options.length + 1}. ${nameOf(project.origin)}${source}`, other));
    }
    this.others.replaceChildren(...options);
    this.others.hidden = options.length === 0;
    this.select.value = key;
    if (this.select.selectedIndex < 0) this.select.value = "";
  }
}
