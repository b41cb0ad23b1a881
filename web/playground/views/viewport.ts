// Keeps the page above a phone's keyboard, which Safari lays over it.

const CRAMPED_HEIGHT = 480;

export function fitToKeyboard(): void {
  const { documentElement: page } = document;
  visualViewport?.addEventListener("resize", function (this: VisualViewport) {
    // It also shrinks with a pinch.
    const height = this.height * this.scale;
    page.classList.toggle("cramped", height < CRAMPED_HEIGHT);
    page.style.height = height < page.clientHeight - 1 ? `${height}px` : "";
    if (page.style.height) scrollTo(0, 0);
  });
}
