// What the game asks of the table now.
import { h } from "../../lib/dom.js";
import { verdict } from "../../shell/score-sheet.js";
import { Button, Player } from "../../shell/widgets.js";
import { AbilityChoice } from "./abilities.js";
import { openDeal, undealt } from "./deal.js";
import { DealtPrompt } from "./dealt.js";
import { openingDraw, untaught } from "./table.js";
import { openDraw, teach } from "./turns.js";

/** @param {Trains} app */
export function status(app) {
  const { phase, stage, turn, opening_cards: cards } = app.state;
  if (phase === "finished") return verdict(app);
  if (!turn) return "Dealing the trains";
  const { name } = app.player(turn);
  return stage === "opening" ? `Opening: ${name} draws ${cards}` : `${name}’s turn`;
}

/** @param {string} key @param {View} text @param {View} button @param {...View} body */
function Banner(key, text, button, ...body) {
  return h("section.prompt", { key }, h(".prompt-head", h("p", text), button), body);
}

/** @param {TrainsState} state */
function Taps({ stickers, sticker_prompt: next }) {
  const cards = stickers.map((card) => h("span.car.marked", card));
  return Banner("taps", next, null, h(".taps", { "aria-label": "Tapped so far" }, cards));
}

/** @param {Trains} app */
export function Prompt(app) {
  const { phase, stage, turn, stickers, face_up: faceUp } = app.state;
  if (app.state.dealt) return DealtPrompt(app);
  if (stickers?.length) return Taps(app.state);
  if (!app.joined || phase === "finished") return null;
  /** @param {View} label @param {Take<Trains>} open */
  const Go = (label, open) => Button(label, () => open(app), { class: "primary" });
  if (!turn) {
    const [next] = undealt(app);
    const text = [next && Player(next), h("small", "Deal seven cards each.")];
    return Banner("deal", text, Go("Enter the cards", openDeal));
  }
  const card = untaught(app.state);
  if (card) {
    const text = [`Which ability is on card ${card}?`, h("small", "It is asked only once.")];
    return Banner(
      `teach-${card}`,
      text,
      null,
      AbilityChoice((id) => teach(app, card, id)),
    );
  }
  const [help, label] =
    stage === "opening"
      ? [openingDraw(app.state), "Enter the card"]
      : [faceUp.length ? "Use a face-up card, or" : "Your turn", "Draw a card"];
  return Banner(`turn-${turn}`, [Player(app.player(turn)), h("small", help)], Go(label, openDraw));
}
