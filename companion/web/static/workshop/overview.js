import { h } from "../lib/dom.js";
import { askFirst } from "../shell/dialog.js";
import { Button, Hint } from "../shell/widgets.js";

/** @param {Calibrating} workshop */
export function progress({ visit, board }) {
  const inputs = Object.values(visit.inputs);
  return {
    tracks: board.tracks.length,
    asked: inputs.length,
    sensors: inputs.filter((input) => input !== null).length,
    lights: Object.keys(visit.runs).length,
  };
}

/** @param {Calibrating} workshop */
export function Overview(workshop) {
  const { tracks, asked, sensors, lights } = progress(workshop);
  const { inputs, pixels } = workshop.state;
  /** @param {string} what */
  const Begin = (what) =>
    Button(`Find the ${what}`, () => workshop.answer(what), { key: what, class: "primary" });
  const begun = asked + lights + workshop.visit.spare > 0;
  return {
    title: begun ? "The wiring so far" : "Nothing is known yet",
    text: begun
      ? "Touch a track to redo it. To check one, put a train on it: it lights up."
      : "Clear the board of trains. Find the sensors first, and then the lights.",
    answers: [
      inputs > 0 && asked < tracks && Begin("sensors"),
      pixels > 0 && lights < tracks && Begin("lights"),
      begun && Button("More…", () => openMore(workshop, asked > sensors || workshop.visit.spare > 0)),
    ],
    note: begun && "Brown tracks have a sensor, and blue dots are lights. Lift your trains before you finish.",
  };
}

/** @param {Calibrating} workshop @param {boolean} skipped */
function openMore(workshop, skipped) {
  const erase = () =>
    askFirst(workshop, {
      title: "Forget this map’s wiring?",
      text: "Every sensor and light will have to be found again.",
      yes: "Forget it",
      proceed: () => workshop.answer("erase"),
    });
  workshop.open("The whole board", () => [
    skipped && Button("Ask again about all that was skipped", () => workshop.answer("unskip")),
    Button("Start again…", erase),
    Hint(`You can also edit ${workshop.state.folder}/wiring/${workshop.board.id}.toml.`),
  ]);
}

/** @param {Calibrating} workshop @param {number} track */
export function openTrack(workshop, track) {
  const { inputs, runs } = workshop.visit;
  /** @param {string} label @param {string} what */
  const Redo = (label, what) => Button(label, () => workshop.answer(what, { track }));
  const pixels = runs[track]?.map((pixel) => pixel ?? "none").join(", ");
  workshop.open(workshop.board.tracks[track].name, () => [
    h("p", `Input: ${inputs[track] ?? "none"}. Pixels: ${pixels ?? "none"}.`),
    workshop.state.inputs > 0 && Redo("Redo its sensor", "sensors"),
    workshop.state.pixels > 0 && Redo("Redo its lights", "lights"),
    Redo("It is not wired", "unwire"),
  ]);
}
