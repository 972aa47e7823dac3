// Each section of a box's lore in words. `rows(facts)` gives what can be deleted, each with its
// `name`, what is `known` of it, and its `key`, or none if the section only makes sense whole.
import { ABILITIES } from "../games/game-of-trains/abilities.js";
import { capital, count, listed } from "../lib/words.js";

function cityColours(colours) {
  const cities = (colour) => Object.keys(colours).filter((city) => colours[city] === colour);
  const kinds = [...new Set(Object.values(colours))];
  return kinds.map((colour) => `${capital(colour)}: ${listed(cities(colour).sort())}.`).join(" ");
}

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
