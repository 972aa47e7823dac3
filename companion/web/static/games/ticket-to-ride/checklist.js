import { count } from "../../lib/words.js";

const BY_HAND = [
  "Deal 4 train cards each, and turn 5 face up.",
  "Deal the tickets, and keep yours secret.",
];
const DEALT = ["Leave the cards and tickets in the box. Yours are on your phone."];

/** @param {SetUp<TicketToRide>} setup */
export function checklist({ edition, options, players, camera }) {
  if (options.turns === "tally") return [];
  const { stations, passengers } = edition;
  return [
    `Count ${count(options.trains ?? edition.trains, "train")} each. Spares stay in the box.`,
    stations && `Take ${count(stations.each, "station")} each.`,
    passengers && `Take ${count(passengers.each, "passenger")} each.`,
    passengers && "Lay out the merchandise. The phones show where, once the game starts.",
    ...(options.dealt ? DEALT : BY_HAND),
    camera && edition.measured ? "Clear the board, and check that the camera is ready." : null,
    `${players[0].name} starts.`,
  ].filter((step) => step !== null);
}
