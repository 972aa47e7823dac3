import { h } from "../lib/dom.js";
import { hasSeats } from "./dealing.js";
import { ChecklistButton, ElsewhereCard } from "./getting-in.js";
import { JoinForm } from "./join.js";
import { openNewGame } from "./new-game.js";
import { SeatCard } from "./seats.js";
import { PhotoCheckLink, PhotoLink, WorkshopCard } from "./welcome.js";
import { Button, Card } from "./widgets.js";

/** @param {App} app */
export function More(app) {
  const { game, sim } = app.state;
  const record = { href: `/api/games/${game}/record`, download: `game-${game}.json` };
  return h(
    ".column",
    app.joined ? hasSeats(app) && SeatCard(app) : Card("Join the table", JoinForm(app)),
    Card(
      "This game",
      PhotoCheckLink(app),
      ChecklistButton(app),
      app.joined && [app.family.Menu(app), Button("New game…", () => openNewGame(app))],
      h("a.button", record, "Save the record"),
    ),
    Card("A finished board", PhotoLink()),
    ElsewhereCard(),
    WorkshopCard(),
    sim &&
      Card(
        "Simulated board",
        h("a.button", { href: "/" }, "Scoreboard"),
        h("a.button", { href: "/sim" }, "Virtual table"),
      ),
  );
}
