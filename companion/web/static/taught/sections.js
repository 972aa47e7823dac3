// Puts each section of a box's facts into words.
import { ABILITIES } from "../games/game-of-trains/abilities.js";
import { capital, count, listed } from "../lib/words.js";

/** @param {Dict<string>} colours */
function cityColours(colours) {
  /** @param {string} colour */
  const cities = (colour) => Object.keys(colours).filter((city) => colours[city] === colour);
  const kinds = [...new Set(Object.values(colours))];
  return kinds.map((colour) => `${capital(colour)}: ${listed(cities(colour).sort())}.`).join(" ");
}

/** @type {FactSections} */
export const SECTIONS = {
  abilities: {
    title: "Abilities",
    afterwards: "A later game asks again when a card lies face up.",
    rows: (facts) =>
      Object.entries(facts).map(([key, id]) => ({
        key,
        name: `Card ${key}`,
        known: ABILITIES[id].title,
      })),
  },
  tickets: {
    title: "Tickets",
    afterwards: "A later game asks for the printed points again.",
    rows: (facts) =>
      Object.entries(facts)
        .map(([key, [a, b, points]]) => ({ key, name: `${a}–${b}`, known: count(points, "point") }))
        .sort((one, other) => one.name.localeCompare(other.name)),
  },
  city_colours: {
    title: "Board",
    afterwards: "Later games lay the merchandise out at random, until you enter them again.",
    rows: (facts) => [{ name: "City colours", known: cityColours(facts) }],
  },
};
