// What a correction would do, shown before it is made.
import { post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { listed, points, signed } from "../lib/words.js";
import { Button, Hint, Player } from "./widgets.js";

/** `back()` returns to the dialog that proposed it. */
export async function openPreview(app, fix, back) {
  const asker = app.dialog;
  const look = () => post("/api/corrections/preview", { ...fix, game: app.state.game });
  let seen;
  try {
    seen = await look();
  } catch (error) {
    return app.refused(error);
  }
  if (app.dialog !== asker) return;

  // A change is made only against the history that it was previewed on.
  async function make() {
    const { dialog } = app;
    const { game, revision } = seen;
    if (await app.submit("/api/corrections", { ...fix, game, revision })) return;
    if (dialog.refusal?.status === 409) seen = await look().catch(() => seen);
    app.render();
  }
  const again = () => openPreview(app, fix, back);
  app.open("Check the change", () => [
    seen.conflict ? Conflict(seen) : Outcome(app, seen),
    seen.final_round_now && [
      Hint("With this turn the final round should have begun, and others have played since."),
      Button("Start the final round now…", () => openPreview(app, seen.final_round_now, again)),
    ],
    h(
      ".row",
      Button("Back", back),
      !seen.conflict && Button("Make the change", make, { class: "primary" }),
    ),
  ]);
}

function Conflict({ conflict }) {
  return [
    h("p.refusal", { role: "alert" }, conflict),
    Hint("Nothing has been changed. If another turn is wrong too, put that one right first."),
  ];
}

export function Outcome(app, { text, before, after }) {
  const { name, title } = app.family.Correct.figure;
  const Row = (player) => {
    const was = before.players.find(({ colour }) => colour === player.colour)[name];
    const change = player[name] - was;
    return h(
      "tr",
      { "data-player": player.colour },
      h("th", { scope: "row" }, Player(player)),
      h("td", change ? `${points(was)} → ${points(player[name])}` : points(was)),
      h("td", h("b", { class: change < 0 && "loss" }, change ? signed(change) : "")),
    );
  };
  const next = stage(app, after);
  return [
    h("p.quoted", text),
    h("table.preview", h("caption", title), h("tbody", after.players.map(Row))),
    next !== stage(app, before) && h("p.caution", next),
    Hint("Everyone will see what was changed."),
  ];
}

function stage(app, { phase, winners, owed, turn }) {
  const names = (colours) => listed(colours.map((colour) => app.player(colour).name));
  if (phase === "finished") return `The game would be won by ${names(winners)}.`;
  if (phase === "reveal") return "The turns would be over.";
  if (phase === "final-round") return `It would be the final round, with ${names(owed)} to play.`;
  return turn ? `It would be ${names([turn])}’s turn.` : "Play would go on, with no final round yet.";
}
