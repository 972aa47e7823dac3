import { count, listed } from "../lib/words.js";

/**
 * Finds what the rules would refuse in a reading, so that it can be put right beforehand.
 * @param {Review} review @param {Named[]} players
 */
export function problems(review, players) {
  return [
    ...headcount(review, players),
    ...trains(review, players),
    ...players.flatMap((player) => [...stations(review, player)]),
    ...doubles(review, players),
  ];
}

/** @type {FindsProblems} */
function* headcount({ box }, players) {
  const seen = players.length ? `Only ${players[0].name} is on the board` : "No trains were seen";
  if (players.length < box.min_players) {
    const ways = "Touch the routes that were missed, add a player below, or take another photo.";
    yield { text: `${seen}, and a game takes ${box.min_players} players. ${ways}`, places: [] };
  } else if (players.length > box.max_players) {
    const fewest = `A game takes at most ${box.max_players} players`;
    yield { text: `${fewest}. Look at the routes of whoever did not play.`, places: [] };
  }
}

/** @type {FindsProblems} */
function* trains(review, players) {
  const each = review.options.trains ?? review.box.trains;
  for (const used of new Set(players.map(({ colour }) => review.trains(colour)))) {
    if (used <= each) continue;
    const over = players.filter(({ colour }) => review.trains(colour) === used);
    const who = `${listed(over.map(({ name }) => name))} ${over.length > 1 ? "each have" : "has"}`;
    yield {
      text: `${who} ${used} trains on the board, and a player has ${each}. Is a route misread?`,
      places: over.flatMap(({ colour }) => review.owned(review.tracks, colour)),
      allow: { label: `We played with ${used}`, options: { trains: used } },
    };
  }
}

/** @param {Review} review @param {Named} player */
function* stations(review, { colour, name }) {
  const [places, each] = [review.owned(review.cities, colour), review.box.stations?.each ?? 0];
  if (places.length <= each) return;
  yield {
    text: `${name} has ${count(places.length, "station")}, and a player has ${each}.`,
    places,
  };
}

/** @type {FindsProblems} */
function* doubles(review, players) {
  /** @param {Place} place */
  const taken = (place) => review.owner(place);
  const crowded = review.tracks
    .filter(taken)
    .map((place) => [place, ...place.beside.filter(taken)])
    .filter(
      ([first, ...rest]) => rest.length && rest.every(({ track }) => track.id > first.track.id),
    );
  /** @param {Place[]} places */
  const route = ([{ cities }]) => cities.join("–");
  const shared = crowded.filter((places) => new Set(places.map(taken)).size === places.length);
  for (const places of crowded.filter((other) => !shared.includes(other))) {
    yield {
      text: `One colour is on two tracks of ${route(places)}, and nobody may own two.`,
      places,
    };
  }
  const open =
    players.length >= review.box.players_for_doubles || review.options.doubles === "open";
  if (shared.length && !open) {
    yield {
      text:
        `Two tracks of ${listed(shared.map(route))} are taken. ` +
        `With ${players.length} players the rules allow only one.`,
      places: shared.flat(),
      allow: { label: "Count both tracks", options: { doubles: "open" } },
    };
  }
}
