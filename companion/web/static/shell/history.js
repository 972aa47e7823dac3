import { Refusal, get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { askFirst } from "./dialog.js";
import { Line } from "./line.js";
import { PhotoCheckLink } from "./welcome.js";
import { Button, Card, Hint } from "./widgets.js";

const RECENT = 4;

// The server refuses to take back any turn but the one that the dialog names.
function askToUndo(app) {
  const { undo, undo_turn: turn, phase } = app.state;
  askFirst(app, {
    title: phase === "finished" ? "Reopen the game?" : "Take this back?",
    text: `“${undo.text}”`,
    yes: phase === "finished" ? "Reopen" : "Take it back",
    proceed: () => app.submit("/api/undo", { turn }),
  });
}

const Undo = (app) =>
  app.joined && Button("Undo…", () => askToUndo(app), { disabled: !app.state.undo });

const DEALT = "Every later hand depends on each turn, so only Undo can change a dealt game.";
const NOTHING = "Nobody has moved yet.";

export function RecentTurns(app) {
  const lines = app.state.history.slice(-RECENT).reverse();
  const One = (line) => h("li", { key: line.id }, Line(line));
  return Card(
    null,
    h(".card-head", h("h2", "Recent turns"), Undo(app)),
    lines.length ? h("ol.lines", { reversed: true }, lines.map(One)) : Hint(NOTHING),
    PhotoCheckLink(app),
  );
}

/** Opens one of the dialogs that change the history. Most games need none, so they load late. */
function correct(app, open) {
  const failed = () => app.refused(new Refusal("That screen did not load. Reload the page."));
  import("./correct.js").then(open, failed);
}

function wholeHistory(app) {
  const { revision } = app.state;
  const whole = app.keep("history", () => ({ lines: null, revision: null }));
  if (whole.revision !== revision) {
    whole.revision = revision;
    get("/api/corrections").then(
      (lines) => whole.revision === revision && app.change(whole, { lines }),
      (error) => app.refused(error),
    );
  }
  return whole;
}

// Oldest first, so that a new turn moves no line from under a finger.
export function History(app) {
  const whole = wholeHistory(app);
  const { dealt } = app.state;
  const correctable = app.joined && !dealt;
  const One = (line) => {
    const open = () => correct(app, ({ openTurn }) => openTurn(app, whole, line));
    const editable = correctable && line.action;
    return h("li", { key: line.id }, editable ? Button(Line(line), open) : Line(line));
  };
  const add = () => correct(app, ({ openAdd }) => openAdd(app, whole));
  const mount = (list) => list.lastChild.scrollIntoView({ block: "nearest" });
  const head = h(
    ".stack.pinned",
    h(".card-head", h("h2", "The game so far"), Undo(app)),
    dealt && Hint(DEALT),
    correctable &&
      h(
        ".card-head",
        Hint("Touch a turn to put it right."),
        Button("Add a turn…", add, { disabled: !whole.lines }),
      ),
  );
  const { lines } = whole;
  const body = lines?.length ? h("ol.lines.whole", { mount }, lines.map(One)) : Hint(NOTHING);
  return h(".column", Card(null, head, lines && body));
}
