// Tells the styles how much of the window an on-screen keyboard leaves, so that nothing is under it.

// With fewer pixels than this, the header gives way to the photo while a name is typed.
const CRAMPED_PX = 460;

export function keepClearOfTheKeyboard() {
  const seen = window.visualViewport;
  const root = document.documentElement;
  if (!seen) return;
  const measure = () => {
    // Somebody who has magnified the whole page pans it by hand.
    const [height, top] = seen.scale > 1.01 ? [root.clientHeight, 0] : [seen.height, seen.offsetTop];
    root.style.setProperty("--seen-height", `${height}px`);
    root.style.setProperty("--seen-top", `${top}px`);
    root.classList.toggle("trace-cramped", height < CRAMPED_PX);
  };
  seen.addEventListener("resize", measure);
  seen.addEventListener("scroll", measure);
  measure();
}
