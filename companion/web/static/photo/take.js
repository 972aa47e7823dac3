// Getting a picture: the camera or a file, and the wait while it is read.
import { h } from "../lib/dom.js";
import { tr } from "../lib/language.js";
import { titleOf } from "../lib/names.js";
import { listed } from "../lib/words.js";
import { Button, Card, Hint, TraceLink } from "../shell/widgets.js";
import { NoBoard } from "./upload.js";

const TIPS = [
  tr("Leave the trains where they are, and clear cards and hands off the board."),
  tr("Get the whole board in, from as high above as you can."),
  tr("Keep lamps and windows from glaring on it, and leave the flash off."),
];

/** @param {Connected} app @param {Session} session */
export function Take(app, session) {
  const { checking, limits, refusal, review } = session;
  const boards = !checking && limits && listed(limits.boards.map(titleOf));
  return h(
    ".column",
    refusal && Refused(session, refusal),
    review &&
      Button(tr("Back to the last reading"), () => app.change(session, { retaking: false })),
    Card(
      checking ? tr("Photograph the board as it stands") : tr("Photograph the finished board"),
      h(
        "ul.photo-tips",
        TIPS.map((tip) => h("li", tip)),
      ),
      Picker(session, tr("Take a photo"), { class: "primary" }, { capture: "environment" }),
      Picker(session, tr("Choose a picture")),
      Hint(
        boards && [tr("It knows the boards of {boards}.", { boards }), " "],
        tr("Only you see the photo, and it is not kept."),
      ),
      boards && TraceLink(),
    ),
    app.state.sim && Simulated(app, session),
  );
}

/** @param {{ read(file: File): unknown }} session @param {string} label */
export function Picker(session, label, look = {}, props = {}) {
  /** @param {{ target: HTMLInputElement }} event */
  const onchange = ({ target }) => {
    const [file] = target.files ?? [];
    // Cleared, so that choosing the same file again counts as a change.
    target.value = "";
    if (file) session.read(file);
  };
  const input = { type: "file", accept: "image/*,.heic,.heif", onchange, ...props };
  return h("label.button.photo-picker", look, label, h("input", input));
}

/** @param {Session} session @param {Refusal} refusal */
function Refused(session, refusal) {
  return Card(
    null,
    h("p.refusal", { role: "alert" }, refusal.message),
    session.mayRetry && Button(tr("Send it again"), () => session.read()),
    refusal instanceof NoBoard && [
      Hint(tr("Another photo works best. As a last resort, show where the board is in this one.")),
      Button(tr("Mark its corners…"), () => session.markCorners()),
    ],
  );
}

/** @param {Connected} app @param {Session} session */
function Simulated(app, session) {
  /** @param {boolean} example */
  const shoot = (example) => () => session.readSimulated({ example });
  return Card(
    tr("No board at hand?"),
    !session.checking && Button(tr("Try an example"), shoot(true), { class: "gold" }),
    app.edition?.measured && Button(tr("Photograph the simulated board"), shoot(false)),
    Hint(tr("The simulator draws a photo, which is then read like any other.")),
  );
}

/** @param {Progress} progress */
export function Progress({ text, share, stop }) {
  // A bar shows that its length is unknown only if it has never had a value.
  const bar = share === null ? { key: "unknown" } : { key: "known", value: share };
  return h(
    ".column",
    Card(
      null,
      h("h2", { role: "status" }, text),
      h("progress", { "aria-label": text, ...bar }),
      share === null && Hint(tr("This takes a few seconds, or up to a minute on a small Pi.")),
      Button(tr("Cancel"), () => stop.abort()),
    ),
  );
}
