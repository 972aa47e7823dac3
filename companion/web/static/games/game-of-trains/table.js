// The home screen: the same for a phone in the hand and a TV across the room.
import { h } from "../../lib/dom.js";
import { count } from "../../lib/words.js";
import { RecentTurns } from "../../shell/history.js";
import { openNewGame, rematch } from "../../shell/new-game.js";
import { verdict } from "../../shell/score-sheet.js";
import { Badge, Button, Hint, Player, tint } from "../../shell/widgets.js";
import { ABILITIES, Ability } from "./abilities.js";
import { openCorrectNumber } from "./corrections.js";
import { holdsCards, myTurn } from "./dealt.js";
import { discardedPairs } from "./pairs.js";
import { Train } from "./train.js";
import { openUse } from "./turns.js";

/** The first face-up card whose ability nobody has said yet. @param {TrainsState} state */
export const untaught = ({ face_up: faceUp, abilities }) => faceUp.find((card) => !abilities[card]);

/** @param {TrainsState} state */
export function openingDraw({ opening_cards: cards }) {
  return `draws ${count(cards, "card")}${cards > 1 ? " and keeps one" : ""}`;
}

/** @param {Trains} app */
function canUse(app) {
  const { stage, turn, dealt } = app.state;
  if (dealt && (!myTurn(app) || holdsCards(app))) return false;
  return app.joined && stage === "play" && Boolean(turn) && !untaught(app.state);
}

/** @param {Trains} app */
export function Table(app) {
  const { players, winners } = app.state;
  return h(
    ".trains-table",
    { style: { "--rows": Math.max(players.length, 3) } },
    winners.length > 0 && Winner(app),
    h(
      ".rows",
      players.map((player) => Row(app, player)),
    ),
    h(".beside", Opening(app), !winners.length && FaceUp(app), RecentTurns(app)),
  );
}

/** @param {Trains} app */
function Opening(app) {
  const { stage, turn } = app.state;
  if (stage !== "opening" || !turn) return null;
  const text = `${app.player(turn).name} ${openingDraw(app.state)}. It replaces a car.`;
  return h("p.caution.opening", h("b", "Opening: "), text);
}

/** @param {Trains} app */
function Winner(app) {
  return h(
    "section.hero.winner.stack",
    { mount: () => scrollTo(0, 0) },
    h(".medals", app.state.winners.map(Badge)),
    h("h2", verdict(app)),
    h("p", "The first train in order"),
    app.joined &&
      h(
        ".row",
        Button("Rematch", () => rematch(app), { class: "gold" }),
        Button("New game…", () => openNewGame(app)),
      ),
  );
}

/** @type {TrainsPart<[Driver]>} */
function Row(app, player) {
  const { colour, name, cars } = player;
  const won = app.state.winners.includes(colour);
  const due = app.state.turn === colour;
  const correctable = app.joined && cars.length > 0 && !app.state.dealt;
  const correct = { class: "quiet", "aria-label": `Correct ${name}’s row` };
  return h(
    "section.card.train-row",
    { key: colour, style: tint(colour), class: (won || due) && "due", "data-player": colour },
    h(
      ".train-head",
      Player(player),
      (won || due) && h("b.flag", won ? "Winner" : "To play"),
      h("small", cars.length ? `${player.cars_in_place} of ${cars.length} fit` : "Not dealt yet"),
      correctable && Button("✎", () => openCorrectNumber(app, colour), correct),
    ),
    Train(player),
  );
}

/** @param {Trains} app */
function FaceUp(app) {
  const { face_up: faceUp, abilities, dealt } = app.state;
  /** @param {number} card */
  const StandIn = (card) => dealt?.stand_in_cards.includes(card) && h("i", "stand-in");
  /** @param {number} card */
  const One = (card) =>
    Button([h("b", card), Ability(abilities[card]), StandIn(card)], () => openUse(app, card), {
      key: card,
      disabled: !canUse(app),
      "data-card": card,
    });
  const discard = dealt ? "Discarded" : "Discard";
  /** @param {Api.Pair} pair */
  const Pair = ({ ability, cards }) =>
    h("p.caution", `${discard} ${cards.join(" and ")}: both are “${ABILITIES[ability].title}”.`);
  return h(
    "section.card.stack.face-up",
    h(
      ".card-head",
      h("h2", "Face up"),
      dealt && h("small.piles", `Pile ${dealt.deck} · Discards ${dealt.discards}`),
    ),
    h(".pairs.stack", { role: "status" }, discardedPairs(app).map(Pair)),
    faceUp.length ? h(".offer", faceUp.map(One)) : Hint("No card lies face up."),
    dealt?.stand_ins.map((note) => h("small", note)),
  );
}
