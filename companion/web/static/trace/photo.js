// The first step: a photo of the empty board, its corners, and the board's size.
import { h } from "../lib/dom.js";
import { kept } from "../lib/kept.js";
import { tr } from "../lib/language.js";
import { Picker, Progress } from "../photo/take.js";
import { Button, Card, Hint } from "../shell/widgets.js";
import { addressOf } from "./address.js";
import { editorOf } from "./editor.js";
import { Icon } from "./icons.js";
import { Shot } from "./shot.js";
import { SizeForm } from "./size.js";
import { Workbench } from "./workbench.js";

const TIPS = [
  tr("Take every train and card off the board."),
  tr("Get the whole board in, from as high above as you can."),
  tr("Keep lamps and windows from glaring on it, and leave the flash off."),
];

const CUT_OFF = tr("A ring is outside the photo. Drag it back, unless that corner is cut off.");

const shotOf = kept((/** @type {Tracing} */ session) => new Shot(session));
/** It only shows the work, to be held against a new photo. */
const toolOf = kept((/** @type {Tracing} */ session) => ({
  grab: () => null,
  touch() {},
  scene: () => ({
    tracks: session.draft.tracks.map((track) => ({ ...track, chosen: false })),
    cities: session.draft.cities.map((city) => ({
      ...city,
      label: "",
      chosen: false,
      doubtful: false,
    })),
  }),
}));

/** @type {TraceScreen} */
export function Photo(_, session) {
  const shot = shotOf(session);
  if (shot.progress) return Progress(shot.progress);
  if (shot.marking && shot.marker) return Marking(shot, shot.marker);
  if (session.saved.picture) return Straightened(shot);
  return h(
    ".column",
    Card(
      tr("Photograph the empty board"),
      h(
        "ul.photo-tips",
        TIPS.map((tip) => h("li", tip)),
      ),
      Refused(shot),
      Picker(shot, tr("Take a photo"), { class: "primary" }, { capture: "environment" }),
      Picker(shot, tr("Choose a picture")),
      Hint(tr("Only the board is kept, cut out of the photo, and it stays on this table.")),
    ),
  );
}

/** What a later step shows until there is a straightened photo. @param {Tracing} session */
export function NeedsPhoto(session) {
  const { marking, progress } = shotOf(session);
  const [text, label] =
    marking || progress
      ? [tr("Your photo is not straightened yet. Mark its corners, then touch “Straighten it”."), tr("Back to the photo")]
      : [tr("First take a photo of the empty board."), tr("Take a photo")];
  return h(
    ".column",
    Card(null, h("p", text), h("a.button.primary", { href: addressOf(session.id, "photo") }, label)),
  );
}

/** @param {Shot} shot */
const Refused = (shot) =>
  shot.refusal && [
    h("p.refusal", { role: "alert" }, shot.refusal.message),
    shot.mayRetry && Button(tr("Send it again"), () => shot.read()),
  ];

/** @param {Shot} shot @param {HTMLElement} marker */
function Marking(shot, marker) {
  const { app } = shot.session;
  return h(
    ".trace-bench.marking",
    h(
      ".trace-bar",
      // The warning takes the hint's place, so that the photo stays still under the finger.
      shot.isCutOff
        ? h("p.trace-hint.trace-unsure", { role: "alert" }, CUT_OFF)
        : h("p.trace-hint", tr("Drag a ring onto each outer corner of the board, score track included.")),
    ),
    h(".photo-corners", marker),
    h(
      ".trace-panel",
      h(
        ".trace-detail.stack",
        h("h2", tr("Mark the board’s corners")),
        Refused(shot),
        Hint(tr("If the cities’ names are not upright, turn the photo.")),
        Button([Icon("turn"), tr("Turn the photo")], () => shot.turn()),
      ),
      h(
        ".trace-onward",
        Button(tr("Cancel"), () => app.change(shot, { marking: false, refusal: null })),
        Button(tr("Straighten it"), () => shot.straighten(), { class: "primary" }),
      ),
    ),
  );
}

/** @param {Shot} shot */
function Straightened(shot) {
  const { session } = shot;
  const editor = editorOf(session);
  editor.use(toolOf(session));
  const panel = [
    SizeForm(session),
    Refused(shot),
    shot.isOnShow
      ? Button(tr("Mark the corners again"), () => session.app.change(shot, { marking: true }))
      : Hint(tr("To mark the corners again, choose the same photo once more.")),
    Picker(shot, tr("Use another photo")),
    session.draft.cities.length > 0 && Hint(tr("Your cities and routes move with the board in the photo.")),
  ];
  const hint = tr("The board should fill this picture, straight and upright.");
  return Workbench(editor, { hint, panel, next: "cities" });
}
