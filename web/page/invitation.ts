// A host's link, as text that can be copied, which that on a canvas cannot.

export class Invitation {
  private readonly bar = Object.assign(document.createElement("div"), { className: "invitation", hidden: true });
  private readonly link = Object.assign(document.createElement("input"), { readOnly: true, ariaLabel: "The link to this room" });

  constructor(parent: HTMLElement, onDone: () => void) {
    const button = (textContent: string, ariaLabel: string, action: () => void): HTMLButtonElement =>
      Object.assign(document.createElement("button"), { textContent, ariaLabel, onclick: action });
    const hide = (): void => {
      this.bar.hidden = true;
      onDone();
    };
    const copy = (): void => {
      this.link.select();
      // `navigator.clipboard` needs https, and in an iframe a permission.
      if (document.execCommand("copy")) hide();
    };
    this.bar.append(this.link, button("Copy", "Copy the link", copy), button("×", "Hide the link", hide));
    parent.append(this.bar);
  }

  show(link: string): void {
    if (link !== this.link.value) this.bar.hidden = link === "";
    this.link.value = link;
  }
}
