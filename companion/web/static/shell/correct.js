// The dialogs that change the history. Each ends in a preview, and nothing changes before that.
//
// A family's index.js exports `Correct`:
//   Edits(app, action, propose)  buttons that change this action
//   add(app, player, propose)    asks what this player's forgotten turn was
//   figure                       {name, title}: the player's number that a preview compares
// `propose(action)` takes the new action.
import { h } from "../lib/dom.js";
import { Line } from "./line.js";
import { openPreview } from "./preview.js";
import { Button, Hint, PlayerButton } from "./widgets.js";

export function openTurn(app, whole, line) {
  const { id: entry, action } = line;
  const preview = (fix) => openPreview(app, fix, () => openTurn(app, whole, line));
  // What came from a photo took no turn, and still takes none once it is corrected.
  const replace = (changed) =>
    preview({ fix: "replace", entry, action: { photo: action.photo, ...changed } });
  const others = app.state.players.filter(({ colour }) => colour !== action.player);
  const Other = (player) =>
    PlayerButton(player, () => replace({ ...action, player: player.colour }));
  const move = () => askWhen(app, whole, entry, (after) => preview({ fix: "move", entry, after }));
  app.open("Put this right", () => [
    h("p.quoted", Line(line)),
    action.player && [h("h3", "It was somebody else"), h(".row", others.map(Other))],
    h(
      ".list",
      app.family.Correct.Edits(app, action, replace),
      Button("It was earlier or later…", move),
      Button("It never happened…", () => preview({ fix: "remove", entry })),
    ),
  ]);
}

export function openAdd(app, whole) {
  const place = (action) =>
    askWhen(app, whole, null, (after) =>
      openPreview(app, { fix: "insert", after, action }, () => place(action)),
    );
  const Who = (player) => PlayerButton(player, () => app.family.Correct.add(app, player, place));
  app.open("Whose turn was forgotten?", () => h(".row.big", app.state.players.map(Who)));
}

/** Calls `choose` with the entry that the turn follows, or 0 for the start. */
function askWhen(app, whole, moving, choose) {
  const lines = whole.lines.filter(({ action, id }) => action && id !== moving).reverse();
  const After = (line) => Button(Line(line), () => choose(line.id), { key: line.id });
  app.open("When was it?", () => [
    Hint("Touch what happened just before it. The latest is at the top."),
    h(
      ".list.places",
      lines.map(After),
      Button("Nothing: it came first", () => choose(0)),
    ),
  ]);
}
