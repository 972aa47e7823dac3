// The finale's words. The server says which step it is, so every screen keeps time with the lights.
import { h, loadStyles } from "../../lib/dom.js";
import { count, signed } from "../../lib/words.js";
import { SkipButton } from "../../shell/finale.js";
import { Player } from "../../shell/widgets.js";

await loadStyles(new URL("./finale.css", import.meta.url));

/** @type {Dict<string[]>} */
const PAUSES = {
  disputed: ["One thing first", "Two players named the same ticket."],
  opening: ["The last train is in", "Now for the final count."],
  closing: ["And the winner is…", "Everything has been counted."],
};

/** @param {Ride} app @param {Finale} step */
function shortBy(app, { gap }) {
  const trains = gap.reduce((sum, id) => sum + app.edition.board.tracks[id].length, 0);
  return trains > 0 ? `${count(trains, "train")} short` : null;
}

/** A step as it is read aloud. @param {Ride} app @param {Finale} step */
export function told(app, step) {
  if (!step.player) return PAUSES[step.kind][0];
  const worth = step.points < 0 ? `minus ${-step.points}` : count(step.points, "point");
  return `${app.player(step.player).name}. ${step.spoken}. ${worth}.`;
}

/** @type {RidePart<[Finale]>} */
export function Caption(app, step) {
  const key = `${step.run} ${step.step}`;
  const done = `${(100 * step.step) / (step.steps - 1)}%`;
  const words = step.player ? Line(app, step, step.player, key) : Pause(step, key);
  return h(
    "section.hero.finale",
    { "aria-label": "Finale", style: { "--done": done } },
    h(".told", { role: "status" }, words),
    SkipButton(app),
  );
}

/** @param {Finale} step @param {string} key */
function Pause({ kind }, key) {
  const [title, text] = PAUSES[kind];
  return h(".pause", { key }, h("h2", title), h("p", text));
}

/** @type {RidePart<[Finale, string, string]>} */
function Line(app, step, colour, key) {
  return h(
    ".line",
    { key },
    Player(app.player(colour)),
    step.points !== 0 && h("b.worth", { class: step.points < 0 && "lost" }, signed(step.points)),
    h("h2", step.subject),
    h("p", [step.outcome ?? step.title, shortBy(app, step)].filter(Boolean).join(", ")),
  );
}
