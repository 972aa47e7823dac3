/**
 * Lists the cards that an entry took off the pile, and whose train each joined.
 * @param {RealLine} line
 */
export function arrivals({ id: entry, action }) {
  if (action.do === "teach") return [];
  if (action.do === "use") {
    return Object.entries(action.refills ?? {}).map(([colour, card]) => ({ entry, colour, card }));
  }
  const cards = action.do === "deal" ? action.cars : [action.card];
  return cards.map((card) => ({ entry, colour: action.player, card }));
}
