// Gives a test's finger a clock of its own, so that the machine's speed decides nothing: each touch
// comes `fingerPause` ms after the last. By default that is long enough to be meant.
/* global addEventListener, location */
{
  const pageStart = Date.now() - performance.now();
  const stamp = (event) => {
    const pause = event.type === "pointerdown" ? (sessionStorage.fingerPause ?? 1000) : 0;
    const date = Number(sessionStorage.fingerDate ?? 0) + Number(pause);
    sessionStorage.fingerDate = date;
    Object.defineProperty(event, "timeStamp", { value: date - pageStart });
  };
  if (location.protocol === "http:") {
    for (const type of ["pointerdown", "click"]) addEventListener(type, stamp, true);
    const note = ({ x, y }) => (sessionStorage.fingerSpot = JSON.stringify([x, y]));
    addEventListener("pointerdown", note, true);
  }
}
