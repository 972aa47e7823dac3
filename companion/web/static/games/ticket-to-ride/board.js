import { h } from "../../lib/dom.js";
import { count } from "../../lib/words.js";
import { createMap } from "../../map/map.js";
import { currentQuestion } from "../../shell/questions.js";
import { Button, Hint, Player } from "../../shell/widgets.js";
import { CityAffairs } from "./city.js";
import { pieces } from "./pieces.js";
import { CitySearch } from "./search.js";

export const between = (cities) => cities.join(" – ");

export const trackOf = (app, id) => app.edition.board.tracks.find((track) => track.id === id);

export const describe = ({ length, colour, tunnel, ferry }) =>
  [count(length, "space"), colour, tunnel && "tunnel", ferry && "ferry"].filter(Boolean).join(", ");

/** Every track of this track's route, itself included. */
export const lanes = (app, { route }) =>
  app.edition.board.tracks.filter((track) => between(track.route) === between(route));

export const waits = (app, track) => app.state.waiting.some(({ id }) => id === track.id);

export const waitingFirst = (app, tracks) =>
  [...tracks].sort((a, b) => waits(app, b) - waits(app, a));

/** Whose trains are on a track, or that they are waiting for an owner. */
export function Occupant(app, track) {
  const owner = app.player(app.state.owners[track.id]);
  return owner ? Player(owner) : waits(app, track) && h("span.waits", "Trains waiting");
}

/** A track's row in a list, which tells it from the tracks beside it. */
export function TrackButton(app, track, pick, tag) {
  const number = lanes(app, track).length > 1 && `Track ${track.track}: `;
  const name = h("span", between(track.route), h("small", number, describe(track)));
  return Button([name, tag, Occupant(app, track)], () => pick(track), { key: track.id });
}

/** What a ferry or a tunnel asks of the cards, which the board cannot see. */
export function toll({ ferry, tunnel }) {
  const sentences = [
    ferry && `Ferry: the cards must include ${count(ferry, "locomotive")}.`,
    tunnel &&
      "Tunnel: turn up 3 cards first. Each locomotive or card of the colour paid costs one more. " +
        "You may back out instead: it costs no cards, but your turn is over.",
  ];
  return sentences.filter(Boolean).join(" ");
}

/** This game's map, up to date. `onTrack(track, rivals)` is called as in `createMap`. */
export function liveMap(app, onTrack, layers = {}) {
  const map = app.keep("map", () =>
    createMap(app.edition.board, {
      onTrack: withTracks(app, onTrack),
      onCity: (city) => findTrack(app, onTrack, city),
    }),
  );
  return showGame(app, map, layers);
}

/** Turns the ids that a map picks into tracks. */
export const withTracks = (app, onTrack) => (id, rivals) =>
  onTrack(trackOf(app, id), rivals.map((rival) => trackOf(app, rival)));

/** Draws the game on that map, which becomes the one that `showTracks` moves. */
export function showGame(app, map, layers) {
  const { owners, waiting, unconfirmed, missing, strays } = app.state;
  const highlight = currentQuestion(app)?.tracks ?? [];
  const view = {
    owners,
    waiting: waiting.map(({ id }) => id),
    unconfirmed,
    missing,
    strays,
    highlight,
    pieces: pieces(app),
    ...layers,
  };
  const shown = app.keep("map-layers", () => ({ json: null }));
  const json = JSON.stringify(view);
  if (json !== shown.json || map !== shown.map) map.update(view);
  Object.assign(shown, { json, map });
  return map;
}

/** Brings the map into view, close up on these tracks. */
export function showTracks(app, ids) {
  const show = () => {
    const { map } = app.keep("map-layers", () => ({}));
    map?.frame(ids.flatMap((id) => trackOf(app, id).route));
    map?.element.scrollIntoView({ block: "start" });
  };
  if (app.atHome) return show();
  addEventListener("hashchange", show, { once: true });
  location.hash = "scores";
}

export function MapCard(app, map, hint, onTrack) {
  const find = onTrack && Button("Find a route", () => findTrack(app, onTrack));
  return h("section.card.board", Hint(hint), map.element, find);
}

/** Picks a track from a list: for small tracks, big fingers and keyboards. */
export function findTrack(app, onTrack, city) {
  const pick = (track) => {
    app.close();
    onTrack(track);
  };
  const Row = (track) => TrackButton(app, track, pick);
  // Sorted once, so that no row moves from under a finger.
  const tracks = waitingFirst(app, app.edition.board.tracks);
  if (city) {
    const routes = tracks.filter(({ route }) => route.includes(city));
    app.open(city, () => [CityAffairs(app, city), h("h3", "Routes"), h(".list", routes.map(Row))]);
  } else {
    const search = { text: "" };
    app.open("Find a route", () => CitySearch(app, search, tracks, ({ route }) => route, Row));
  }
}
