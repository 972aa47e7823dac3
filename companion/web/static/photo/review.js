import { capital } from "../lib/words.js";

/**
 * A reading, and what a person has said of it. A place is a track or a city: it has an `id`, a
 * `name`, the `spots` where it lies, the reader's `guesses`, and perhaps a `doubt`.
 * An owner is a colour, or null for nobody.
 */
export class Review {
  /** Owners by place id, in the order in which they were given. */
  answers = {};
  /** For a new game: its edition's id, names by colour, players with no trains, house rules. */
  edition = null;
  names = {};
  added = [];
  options = {};
  /** That game as it was last sent, and its Idempotency-Key. */
  sent = null;
  /** For a check: differences accepted or declined, by id. */
  choices = {};

  constructor({ game, reading, names = {}, ...said }, picture = null) {
    Object.assign(this, { game, reading, names, picture }, said);
    const { board, tracks, stations } = reading;
    this.board = board;
    this.tracks = board.tracks.map((track) => ({
      id: `track ${track.id}`,
      name: track.name,
      cities: track.route,
      spots: track.spaces,
      track,
      ...tracks[track.id],
    }));
    this.cities = board.cities
      .filter(({ name }) => name in stations)
      .map(({ name, x, y }) => ({
        id: `city ${name}`,
        name,
        cities: [name],
        spots: [[x, y, 0]],
        ...stations[name],
      }));
    this.places = [...this.tracks, ...this.cities];
    for (const place of this.tracks) {
      const alongside = ({ cities }) => cities.every((city) => place.cities.includes(city));
      place.beside = this.tracks.filter((other) => other !== place && alongside(other));
    }
  }

  /** All but the picture. */
  get saved() {
    const { game, reading, answers, edition, names, added, options, sent, choices } = this;
    return { game, reading, answers, edition, names, added, options, sent, choices };
  }

  get box() {
    const { editions } = this.reading;
    return editions.find(({ id }) => id === this.edition) ?? editions[0];
  }

  get doubts() {
    return this.places.filter((place) => this.inDoubt(place));
  }

  get lastAnswered() {
    const id = Object.keys(this.answers).at(-1);
    return this.places.find((place) => place.id === id);
  }

  inDoubt(place) {
    return Boolean(place.doubt) && !(place.id in this.answers);
  }

  /** Nobody may own two tracks of a route, so naming a colour for one takes it off the others. */
  owner(place) {
    if (place.id in this.answers) return this.answers[place.id];
    const elsewhere = (guess) =>
      guess && place.beside?.some(({ id }) => this.answers[id] === guess);
    const guesses = place.doubt ? place.guesses : place.guesses.slice(0, 1);
    return guesses.find((guess) => !elsewhere(guess)) ?? null;
  }

  answer(place, owner) {
    const same = (place.beside ?? []).filter(({ id }) => owner && this.answers[id] === owner);
    for (const { id } of [place, ...same]) delete this.answers[id];
    this.answers[place.id] = owner;
  }

  owned(places, colour) {
    return places.filter((place) => this.owner(place) === colour);
  }

  trains(colour) {
    return this.owned(this.tracks, colour).flatMap(({ spots }) => spots).length;
  }

  /** The colours that are playing: those on the board, and any that were added. */
  get colours() {
    const plays = (colour) => this.added.includes(colour) || this.owned(this.places, colour).length;
    return this.box.colours.filter(plays);
  }
}

/** Everyone who could own a place: the game's players in a check, else each colour in the box. */
export function candidates(app, review) {
  if (review.game !== null) return app.state.players;
  const name = (colour) => typedName(app, review, colour).trim() || capital(colour);
  return review.box.colours.map((colour) => ({ colour, name: name(colour) }));
}

/** A seated phone's name stands until another is typed. */
export function typedName(app, review, colour) {
  const seated = app.state.seats.find((seat) => seat.colour === colour)?.name;
  return review.names[colour] ?? seated ?? "";
}
