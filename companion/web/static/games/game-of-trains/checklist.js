/** @param {SetUp<GameOfTrains>} setup */
export function checklist({ edition, options, players }) {
  if (options.dealt) return [];
  return [
    `Take a locomotive each, and shuffle the ${edition.cards} cards.`,
    `Deal ${edition.cars} cars each, face up, with the highest next to the locomotive.`,
    `${players[0].name} starts.`,
  ];
}
