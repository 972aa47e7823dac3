// Train cards. Each has a sign and a name as well as its colour, and tracks wear the same signs.
import { h } from "../../../lib/dom.js";
import { capital, count, listed } from "../../../lib/words.js";
import { draw } from "../../../map/svg.js";

const LOCOMOTIVE = "locomotive";
const PLUS_FOUR = "locomotive+4";

const ENGINE = "M-9 4V-2H-7V-7H-4V-2H2V-7H9V4ZM-7 7.5h3M3 7.5h3";
// Line drawings in a box from -10 to 10, none like a player's shape.
/** @type {Dict<string>} */
export const SIGNS = {
  red: "M0-9C1-4 7-2 7 3A7 6 0 0 1-7 3C-7 0-5-2-4-3L-2 0C0-3-1-6 0-9Z",
  orange: "M-8 0A8 8 0 0 0 8 0A8 8 0 0 0-8 0M0-8V8M-7-4L7 4M-7 4L7-4",
  yellow: "M3-9L-6 2H0L-3 9L6-2H0Z",
  green: "M-7 7C-9-4-2-8 8-8C8 2 4 9-7 7L2-2",
  blue: "M-9-4Q-4.5-9 0-4T9-4M-9 4Q-4.5-1 0 4T9 4",
  purple: "M2-8A8 8 0 1 0 8 3A7 7 0 0 1 2-8Z",
  white: "M-5 6A4 4 0 0 1-5-2A5 5 0 0 1 5-2A4 4 0 0 1 5 6Z",
  black: "M-8-3Q0-11 8-3M0-7V9",
  [LOCOMOTIVE]: ENGINE,
  [PLUS_FOUR]: ENGINE,
  passenger: "M-3.5-5A3.5 3.5 0 0 0 3.5-5A3.5 3.5 0 0 0-3.5-5M-7 9C-7-1 7-1 7 9Z",
};
/** @type {Dict<string>} */
const SHORT = { [LOCOMOTIVE]: "Loco", [PLUS_FOUR]: "Loco +4", passenger: "Passenger" };

/** @param {string} card */
function Sign(card) {
  /** @param {Element} element */
  const mount = (element) =>
    draw(draw(element, "svg", { viewBox: "-11 -11 22 22" }), "path", { d: SIGNS[card] });
  return h("span.sign", { key: card, mount });
}

/** @param {string} card */
export const cardName = (card) => (card === PLUS_FOUR ? "+4 locomotive" : card);

/** @param {string} card @param {number} number */
function several(card, number) {
  if (card === "passenger") return count(number, "passenger card");
  return card in SHORT ? count(number, cardName(card)) : `${number} ${card}`;
}

/** The kinds among these cards, always in the same order. @param {TrainCards} cards */
const kinds = (cards) => Object.keys(SIGNS).filter((card) => cards[card]);

/** @param {TrainCards} cards */
export const inWords = (cards) => listed(kinds(cards).map((card) => several(card, cards[card])));

/** @param {string} card @param {number} [number] */
export function TrainCard(card, number) {
  const label = number ? several(card, number) : cardName(card);
  return h(
    "span.train-card",
    { "data-card": card, role: "img", "aria-label": label },
    h("span.pips", number && h("b", number), Sign(card)),
    h("span.kind", SHORT[card] ?? capital(card)),
  );
}

/** @param {TrainCards} cards */
export const Fan = (cards) => h("span.fan", kinds(cards).map((c) => TrainCard(c, cards[c])));

/** @param {SeatedRide} app */
export function HandOfCards({ seat: { hand } }) {
  const held = kinds(hand).length ? Fan(hand) : h("p.hint", "No cards");
  return h(".hand", { role: "group", "aria-label": "Your hand" }, h("h2", "Your hand"), held);
}
