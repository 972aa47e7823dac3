// The map stays in one place from step to step, with the question above it and the answers below.
import { h } from "../lib/dom.js";
import { listed } from "../lib/words.js";
import { createMap } from "../map/map.js";
import { Button, Hint } from "../shell/widgets.js";
import { Overview, openTrack, progress } from "./overview.js";

// Not white, which the map’s paper would hide, nor green, which is the pixel in question.
const KNOWN = [0, 60, 255];

/**
 * @param {Workshop} workshop @param {string} label @param {string} what
 * @param {object} [more] @param {Json} [props]
 */
const Answer = (workshop, label, what, more, props) =>
  Button(label, () => workshop.answer(what, more), { key: label, ...props });

/** @type {Record<Api.Ask, (workshop: Calibrating, track: Api.DrawnTrack) => WizardStep>} */
const STEPS = {
  overview: Overview,

  sensor: (workshop, track) => ({
    title: workshop.state.momentary ? `Press the button of ${track.name}` : `Drop a train on ${track.name}`,
    text: "Or touch another track on the map to do that one.",
    answers: [Answer(workshop, "It has no sensor", "skip")],
    note: heldInputs(workshop),
    stop: "No more sensors",
  }),

  clash(workshop, track) {
    const { inputs, number } = workshop.visit;
    const owner = workshop.board.tracks.find(({ id }) => inputs[id] === number);
    return {
      title: `That was the sensor of ${owner?.name}`,
      text: `Try ${track.name} again. If that is where you were, the other track was wrong.`,
      answers: [Answer(workshop, `Give it to ${track.name}`, "move")],
      stop: "No more sensors",
    };
  },

  pixel: (workshop) => ({
    title: "Which track has the green light?",
    text: `Look at the board, then touch that track here${bySensor(workshop)}.`,
    answers: [Answer(workshop, "It is under no track", "skip")],
    note: `Pixel ${workshop.visit.number} is lit. If your strip has ended, choose “No more lights”.`,
    stop: "No more lights",
  }),

  run: (workshop, track) => ({
    title: "Which city is the green light nearest?",
    text: `Every space of ${track.name} should be lit.`,
    answers: [
      track.route.map((city, number) => Answer(workshop, city, "end", { number }, { class: "primary" })),
      Answer(workshop, "The lights do not match the spaces", "singly"),
    ],
    note: workshop.visit.runs[track.id] && "This track has lights already. They will be asked for again.",
    stop: "No more lights",
  }),

  space(workshop, track) {
    const run = workshop.visit.runs[track.id] ?? [];
    /** @param {unknown} _ @param {number} number */
    const Space = (_, number) =>
      Answer(workshop, String(number + 1), "space", { number }, {
        class: "primary",
        disabled: run[number] != null && run.includes(null),
        "aria-label": `Space ${number + 1}`,
      });
    return {
      title: "Which space has the green light?",
      text: `Count along ${track.name}, from ${track.route[0]}.`,
      answers: [h(".row.spaces", track.spaces.map(Space)), Answer(workshop, "It is under no space", "skip")],
      note: "If it is under another track, touch that on the map.",
      stop: "No more lights",
    };
  },
};

/** @param {Calibrating} workshop */
function bySensor(workshop) {
  if (!progress(workshop).sensors) return "";
  return workshop.state.momentary ? ", or press its button" : ", or drop a train on it";
}

/** @param {Calibrating} workshop */
function heldInputs({ visit: { unknown_inputs: held }, state }) {
  if (!held.length) return null;
  const some = held.length > 6 ? `${held.length} inputs` : `input ${listed(held.map(String))}`;
  const cause = state.momentary ? "A button may be stuck." : "Lift any train that lies there, or the sensor is stuck.";
  return `Already on: ${some}. ${cause}`;
}

/** @param {Calibrating} workshop @param {Api.DrawnTrack} [track] */
function liveMap(workshop, track) {
  if (workshop.map?.board !== workshop.board) {
    /** @param {number} id */
    const onTrack = (id) =>
      workshop.visit.ask === "overview" ? openTrack(workshop, id) : workshop.answer("pick", { track: id });
    workshop.map = { board: workshop.board, ...createMap(workshop.board, { onTrack }) };
  }
  const { ask, inputs, runs, occupied } = workshop.visit;
  const sensed = Object.keys(inputs).filter((id) => inputs[id] !== null).map(Number);
  const lights = ["pixel", "run", "space"].includes(ask);
  workshop.map.update({
    highlight: track ? [track.id] : [],
    trains: lights ? [] : sensed,
    waiting: ask === "overview" ? occupied : [],
    cities: ask === "space" ? track?.route.slice(0, 1) : track?.route,
  });
  /** @param {[string, (number | null)[]]} run */
  const dots = ([id, run]) => [id, run.map((pixel) => (pixel === null ? undefined : KNOWN))];
  const shown = lights || ask === "overview";
  workshop.map.setPixels(shown ? Object.fromEntries(Object.entries(runs).map(dots)) : {});
  return workshop.map.element;
}

/** @param {Calibrating} workshop */
export function Wizard(workshop) {
  const { ask, problem, can_go_back: canGoBack, step } = workshop.visit;
  const track = workshop.board.tracks[workshop.visit.track ?? -1];
  const { title, text, answers, note, stop } = STEPS[ask](workshop, track);
  const { sensors, lights, tracks } = progress(workshop);
  return [
    h(
      "section.card.stack.wizard",
      { "data-step": step, "data-ask": ask },
      h(".question", { role: "status" }, h("h2", title), h("p", text)),
      liveMap(workshop, track),
      problem && h("p.refusal", { role: "alert" }, problem),
      h(".row.answers", answers),
      h(
        ".row",
        Answer(workshop, "Back", "back", {}, { disabled: !canGoBack }),
        stop && Answer(workshop, stop, "stop"),
      ),
      note && Hint(note),
      Hint(`Of ${tracks} tracks, ${sensors} with a sensor and ${lights} with lights.`),
    ),
    workshop.standIn?.Board(workshop.board),
  ];
}
