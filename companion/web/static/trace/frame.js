// What surrounds a tracing's steps: its title, whether it is saved, undo and redo, and the tabs.
import { h } from "../lib/dom.js";
import { tr, trc } from "../lib/language.js";
import { Button } from "../shell/widgets.js";
import { STEPS, addressOf } from "./address.js";
import { Cities } from "./cities.js";
import { Finish } from "./finish.js";
import { Icon } from "./icons.js";
import { Photo } from "./photo.js";
import { Routes } from "./routes.js";
import { Rules } from "./rules.js";
import { Tickets } from "./tickets.js";

/** @type {Record<TraceStep, { title: string, view: TraceScreen }>} */
const SCREENS = {
  photo: { title: tr("Photo"), view: Photo },
  cities: { title: tr("Cities"), view: Cities },
  routes: { title: tr("Routes"), view: Routes },
  tickets: { title: tr("Tickets"), view: Tickets },
  rules: { title: tr("Rules"), view: Rules },
  finish: { title: trc("last step of tracing", "Finish"), view: Finish },
};

/** @param {TraceStep} step */
export const stepView = (step) => SCREENS[step].view;

/** Where the work has got to. @type {(session: Tracing) => TraceStep} */
export function firstStep({ saved, draft }) {
  if (saved.edition) return "finish";
  if (!saved.picture) return "photo";
  return draft.tracks.length ? "routes" : "cities";
}

/** @param {Phone} app @param {Tracing} [session] */
export function Header(app, session) {
  const back = location.hash
    ? { href: "#", "aria-label": tr("All tracings") }
    : { href: "/", "aria-label": tr("Back to the scoreboard") };
  /** @param {"undo" | "redo"} way @param {string} label @param {boolean} possible */
  const Travel = (way, label, possible) =>
    Button(Icon(way), () => session?.travel(way), { "aria-label": label, title: label, disabled: !possible });
  return h(
    "header",
    { class: (session ? session.trouble : app.stale) && "stale" },
    h("a.button", back, "‹"),
    h(
      ".titles",
      h("h1", session?.draft.title.trim() || document.title),
      session ? Saving(session) : app.stale && h("p", tr("Looking for the table…")),
    ),
    session && [Travel("undo", tr("Undo"), session.canUndo), Travel("redo", tr("Redo"), session.canRedo)],
  );
}

/** @param {Tracing} session */
function Saving({ trouble, isSaved }) {
  if (trouble) return h("p", { key: "trouble", role: "alert" }, tr("Not saved yet. Still trying…"));
  return h("p.trace-saving", isSaved ? ["✓ ", tr("Saved")] : tr("Saving…"));
}

/** @param {Tracing} session @param {TraceStep} current */
export function Steps(session, current) {
  /** @param {TraceStep} step */
  const Tab = (step) =>
    h("a", { href: addressOf(session.id, step), "aria-current": step === current ? "step" : null }, SCREENS[step].title);
  return h("nav.trace-steps", { "aria-label": tr("Steps") }, STEPS.map(Tab));
}

/** A link on to another step. @param {Tracing} session @param {TraceStep} step */
export const NextStep = (session, step, look = "primary") =>
  h("a.button", { class: look, href: addressOf(session.id, step) }, tr("Next: {step}", { step: SCREENS[step].title }));
