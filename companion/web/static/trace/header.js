// The page's header: the tracing's title, whether it is saved, and undo and redo.
import { h } from "../lib/dom.js";
import { tr } from "../lib/language.js";
import { Button } from "../shell/widgets.js";
import { Icon } from "./icons.js";

/** @param {Phone} app @param {Tracing} [session] */
export function Header(app, session) {
  const back = location.hash
    ? { href: "#", "aria-label": tr("All tracings") }
    : { href: "/", "aria-label": tr("Back to the scoreboard") };
  /** @param {"undo" | "redo"} way @param {string} label @param {boolean} possible */
  const Travel = (way, label, possible) =>
    Button(Icon(way), () => session?.travel(way), {
      "aria-label": label,
      title: label,
      disabled: !possible,
    });
  return h(
    "header",
    { class: (session ? session.trouble : app.stale) && "stale" },
    h("a.button", back, "‹"),
    h(
      ".titles",
      h("h1", session?.draft.title.trim() || document.title),
      session ? Saving(session) : app.stale && h("p", tr("Looking for the table…")),
    ),
    session && [
      Travel("undo", tr("Undo"), session.canUndo),
      Travel("redo", tr("Redo"), session.canRedo),
    ],
  );
}

/** @param {Tracing} session */
function Saving({ trouble, isSaved }) {
  if (trouble) return h("p", { key: "trouble", role: "alert" }, tr("Not saved yet. Still trying…"));
  return h("p.trace-saving", isSaved ? ["✓ ", tr("Saved")] : tr("Saving…"));
}
