// The tabs of a tracing's steps, and the link from one step to the next.
import { h } from "../lib/dom.js";
import { tr, trc } from "../lib/language.js";
import { STEPS, addressOf } from "./address.js";

/** @type {Record<TraceStep, string>} */
const TITLES = {
  photo: tr("Photo"),
  cities: tr("Cities"),
  routes: tr("Routes"),
  tickets: tr("Tickets"),
  rules: tr("Rules"),
  finish: trc("last step of tracing", "Finish"),
};

/** @param {Tracing} session @param {TraceStep} current */
export function Steps(session, current) {
  /** @param {TraceStep} step */
  const Tab = (step) =>
    h(
      "a",
      { href: addressOf(session.id, step), "aria-current": step === current ? "step" : null },
      TITLES[step],
    );
  return h("nav.trace-steps", { "aria-label": tr("Steps") }, STEPS.map(Tab));
}

/** @param {Tracing} session @param {TraceStep} step */
export const NextStep = (session, step, look = "primary") =>
  h(
    "a.button",
    { class: look, href: addressOf(session.id, step) },
    tr("Next: {step}", { step: TITLES[step] }),
  );

/** Where the work has got to. @type {(session: Tracing) => TraceStep} */
export function firstStep({ saved, draft }) {
  if (saved.edition) return "finish";
  if (!saved.picture) return "photo";
  return draft.tracks.length ? "routes" : "cities";
}
