// The layout of a step that works on the photo: a bar, the photo, and a panel beside or below it.
import { h } from "../lib/dom.js";
import { tr } from "../lib/language.js";
import { draw } from "../map/svg.js";
import { Button, Hint } from "../shell/widgets.js";
import { ZOOM_STEP } from "./editor.js";
import { Icon } from "./icons.js";
import { drawPhoto } from "./overlay.js";
import { OTHER_MAP, photoFaults } from "./photo-faults.js";
import { SizeOffer } from "./size.js";
import { NextStep } from "./steps.js";

/**
 * @param {Editor} editor
 * @param {{ hint: string, modes?: View, key?: string, panel: View, asking?: Asking | false, next: TraceStep }} parts
 */
export function Workbench(editor, { hint, modes, key, panel, asking, next }) {
  const { viewport, survey, session, laying } = editor;
  const { saved, draft } = session;
  survey.update();
  // Not once that has been undone, or it could never be redone.
  if (!draft.cities.length && !saved.can_redo && laying.tried !== saved.picture) laying.lay();
  editor.paint();
  const doubts = editor.tool?.doubts?.() ?? [];
  const left = doubts.length;
  // Bare spaces fall into rows only roughly, so their number would rise and fall as routes are drawn.
  const number = doubts.filter(({ row }) => !row).length;
  const onward = number ? tr("Next to check ({number})", { number }) : tr("Next to check");
  /** @param {"further" | "closer" | "whole"} icon @param {string} label @param {() => void} action */
  const Zoom = (icon, label, action) =>
    Button(Icon(icon), action, {
      class: icon,
      "aria-label": label,
      title: label,
      "data-repeats": icon !== "whole",
    });
  return h(
    ".trace-bench",
    h(
      ".trace-bar",
      modes,
      h("p.trace-hint", { role: "status" }, laying.busy ? tr("Laying the map on the photo…") : hint),
      h(
        ".trace-zoom",
        Zoom("further", tr("Zoom out"), () => viewport.zoom(1 / ZOOM_STEP)),
        Zoom("closer", tr("Zoom in"), () => viewport.zoom(ZOOM_STEP)),
        Zoom("whole", tr("Show the whole board"), () => viewport.whole()),
      ),
    ),
    editor.svg,
    h(
      ".trace-panel",
      h(
        ".trace-detail.stack",
        { key },
        !editor.selected && Troubles(editor),
        panel,
        !editor.selected && Searching(editor),
      ),
      h(
        ".trace-onward",
        asking &&
          h(
            ".trace-asking",
            h("p", asking.question),
            Button(tr("Looks right"), asking.agree, { class: "primary" }),
          ),
        left > 0 && Button(onward, () => editor.walk(), { class: "gold" }),
        NextStep(session, next, left ? "" : "primary"),
      ),
    ),
  );
}

/** @param {Editor} editor */
function Troubles(editor) {
  const { survey, laying, session } = editor;
  const unlaid = session.draft.based_on && !session.draft.cities.length;
  const faults = new Set([!laying.fits && !laying.busy && OTHER_MAP, ...photoFaults(editor)]);
  return [
    [...faults].map((text) => text && h("p.caution", { role: "alert" }, text)),
    SizeOffer(editor),
    unlaid && Button(tr("Lay the map on the photo"), () => laying.lay(), { disabled: laying.busy }),
    survey.refusal && [
      h(
        "p.refusal",
        tr("The photo could not be searched, so nothing forgotten is pointed out."),
        " ",
        survey.refusal.message,
      ),
      Button(tr("Try again"), () => survey.retry()),
    ],
  ];
}

/** @param {Editor} editor */
function Searching({ survey }) {
  return [
    survey.hasDismissed &&
      Button(tr("Show dismissed marks again"), () => survey.restore(), { class: "quiet" }),
    !survey.found && !survey.refusal && Hint(tr("Searching the photo for cities and spaces…")),
  ];
}

/**
 * A part of a picture, enlarged, with a ring on its middle.
 * @param {string} href @param {number[]} size The picture's. @param {number[]} at @param {number} span
 */
export function closeUp(href, [width, height], [x, y], span) {
  const svg = draw(null, "svg", { class: "trace-close-up", "aria-hidden": true });
  drawPhoto(svg, { href, width, height });
  const ring = draw(svg, "circle", { r: span / 18 });
  /** @param {number[]} point */
  function aim([cx, cy]) {
    svg.setAttribute("viewBox", `${cx - span / 2} ${cy - span / 4} ${span} ${span / 2}`);
    ring.setAttribute("transform", `translate(${cx} ${cy})`);
  }
  aim([x, y]);
  return { svg, aim };
}

/**
 * A folded list of buttons, for whoever would rather not aim at the photo.
 * @type {(title: string, rows: ListRow[]) => View}
 */
export function FoldedList(title, rows) {
  const sorted = [...rows].sort((a, b) => a.name.localeCompare(b.name));
  /** @param {ListRow} row */
  const Row = ({ id, name, note, choose }) =>
    h("li", { key: id }, Button([h("bdi", name), note && h("small", note)], choose));
  return rows.length > 0 && h("details.trace-fold", h("summary", title), h("ul", sorted.map(Row)));
}

/** @param {Editor} editor */
export const Close = (editor) =>
  Button("✕", () => editor.select(null), { class: "quiet", "aria-label": tr("Close") });
