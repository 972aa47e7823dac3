// The board's size in millimetres. Changing it stretches the work, which so stays on the photo.
import { post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { tr } from "../lib/language.js";
import { Button, Field, Form, Hint } from "../shell/widgets.js";

/** @param {Tracing} session @param {number[]} size */
const resize = (session, size) =>
  session
    .command(async (revision) =>
      session.adopt(await post(`${session.path}/size`, { revision, board_mm: size })),
    )
    .catch((error) => session.app.refused(error));

export const CHECK_CORNERS = tr("Check the corners first: the photo must show the whole score track, and no table.");

/** The size that the printed spaces point to, if that is another. @param {Editor} editor */
export function otherSize({ session, survey }) {
  const [size, seems] = [session.draft, survey.found ?? session.draft].map((of) =>
    of.board_mm.map(Math.round),
  );
  return `${size}` === `${seems}` ? null : seems;
}

/** @param {Editor} editor */
export function SizeOffer(editor) {
  const seems = otherSize(editor);
  if (!seems) return null;
  const [width, height] = seems;
  return h(
    ".caution.stack",
    h("p", h("b", CHECK_CORNERS)),
    h(
      "p",
      tr("If it does, this board’s spaces say that it measures about {width} × {height} mm.", { width, height }),
    ),
    Button(tr("Use that size"), () => resize(editor.session, seems)),
  );
}

/** @param {Tracing} session */
export function SizeForm(session) {
  const [min, max] = session.limits.board_mm;
  const [width, height] = session.draft.board_mm.map(Math.round);
  /** @param {string} name @param {string} label @param {number} value */
  const Side = (name, label, value) =>
    Field(label, { name, value, min, max, type: "number", inputmode: "numeric", required: true });
  return h(
    "details.trace-fold",
    h("summary", tr("Size: {width} × {height} mm", { width, height })),
    Form(
      (typed) => resize(session, [typed.width, typed.height].map(Number)),
      Hint(tr("If your board has another size, measure it from edge to edge.")),
      h(
        ".trace-kind",
        Side("width", tr("Width in mm"), width),
        Side("height", tr("Height in mm"), height),
      ),
      h("button", tr("Change the size")),
    ),
  );
}
