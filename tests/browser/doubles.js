// Notes the touches that the app lets through to its controls. See doubles.py.
/* global document, window */
{
  const CONTROLS = "button, a[href], input, select, summary, .map > svg";
  const nameOf = (control) =>
    control?.matches("svg") ? "Map" : (control?.ariaLabel ?? control?.textContent ?? "no control");
  const tried = new Set();
  let heard = { first: [], second: [] };
  let pass = null;
  let which = "first";

  // The app's guard is on the window, and every control's own listener is below the document.
  for (const type of ["pointerdown", "mousedown", "click"]) {
    const hear = (event) => {
      if (type === "pointerdown") which = sessionStorage.fingerPause ? "second" : "first";
      if (type !== "mousedown") heard[which].push(nameOf(event.target.closest(CONTROLS)));
      if (!pass) return;
      event.stopPropagation();
      if (type === "pointerdown") sessionStorage.fingerPause = 250;
      else event.preventDefault();
    };
    document.addEventListener(type, hear, true);
  }

  /** Brings each untried control into view and yields its middle. Meanwhile no touch acts. */
  function* eachControl() {
    const scrolls = [...document.querySelectorAll("*")].map((e) => [e, e.scrollLeft, e.scrollTop]);
    const scope = document.querySelector("dialog[open]") ?? document;
    for (const control of scope.querySelectorAll(CONTROLS)) {
      const key = `${control.tagName} ${control.name} ${control.className} ${nameOf(control)}`;
      if (tried.has(key) || control.disabled || !control.checkVisibility()) continue;
      tried.add(key);
      control.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
      const { x, y, width, height } = control.getBoundingClientRect();
      yield [x + width / 2, y + height / 2];
    }
    for (const [element, left, top] of scrolls) element.scrollTo({ left, top, behavior: "instant" });
    pass = null;
    // The app draws nothing until a touch that it saw begin has ended.
    window.dispatchEvent(new Event("pointercancel"));
  }

  window.doubles = {
    nextSpot() {
      delete sessionStorage.fingerPause;
      pass ??= eachControl();
      return pass.next().value;
    },
    take() {
      const taken = heard;
      heard = { first: [], second: [] };
      return taken;
    },
  };
}
