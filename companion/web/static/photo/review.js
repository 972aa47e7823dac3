import { capital } from "../lib/words.js";

/** A reading, and what a person has said of it. */
export class Review {
  /** Owners by place id, in the order in which they were given. @type {Dict<Owner>} */
  answers = {};
  /**
   * For a new game: its edition's id, names by colour, players with no trains, house rules.
   * @type {string | null}
   */
  edition = null;
  /** @type {Dict<string>} */
  names = {};
  /** @type {string[]} */
  added = [];
  /** @type {HouseRules} */
  options = {};
  /**
   * That game as it was last sent, and its Idempotency-Key.
   * @type {{ game: string, key: string } | null}
   */
  sent = null;
  /** For a check: differences accepted or declined, by id. @type {Dict<boolean>} */
  choices = {};

  /** For a check: the latest comparison. @type {{ asked: string, found: Api.Compared | null }} */
  compared = { asked: "", found: null };

  /** @param {SavedReview} saved @param {string | null} picture */
  constructor({ game, reading, names = {}, ...said }, picture = null) {
    /** @type {number | null} */
    this.game = game;
    /** @type {Reading} */
    this.reading = reading;
    this.picture = picture;
    Object.assign(this, { names }, said);
    const { board, tracks, stations } = reading;
    this.board = board;
    /** @type {TrackPlace[]} */
    this.tracks = board.tracks.map((track) => ({
      id: `track ${track.id}`,
      name: track.name,
      cities: track.route,
      spots: track.spaces,
      track,
      beside: [],
      ...tracks[track.id],
    }));
    /** @type {Place[]} */
    this.cities = board.cities
      .filter(({ name }) => name in stations)
      .map(({ name, x, y }) => ({
        id: `city ${name}`,
        name,
        cities: [name],
        spots: [[x, y, 0]],
        beside: [],
        ...stations[name],
      }));
    this.places = [...this.tracks, ...this.cities];
    for (const place of this.tracks) {
      /** @param {Place} other */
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

  /** The editions that fit about as well, but need a reading of their own. */
  get rivals() {
    return this.reading.rivals ?? [];
  }

  get doubts() {
    return this.places.filter((place) => this.inDoubt(place));
  }

  get lastAnswered() {
    const id = Object.keys(this.answers).at(-1);
    return this.places.find((place) => place.id === id);
  }

  /** @param {Place} place */
  inDoubt(place) {
    return Boolean(place.doubt) && !(place.id in this.answers);
  }

  /**
   * The answer, else the best guess that was not given to another track of its route.
   * @param {Place} place
   */
  owner(place) {
    if (place.id in this.answers) return this.answers[place.id];
    /** @param {Owner} guess */
    const elsewhere = (guess) =>
      guess && place.beside.some(({ id }) => this.answers[id] === guess);
    const guesses = place.doubt ? place.guesses : place.guesses.slice(0, 1);
    return guesses.find((guess) => !elsewhere(guess)) ?? null;
  }

  /** @param {Place} place @param {Owner} owner */
  answer(place, owner) {
    const same = place.beside.filter(({ id }) => owner && this.answers[id] === owner);
    for (const { id } of [place, ...same]) delete this.answers[id];
    this.answers[place.id] = owner;
  }

  /** @param {Place[]} places @param {string} colour */
  owned(places, colour) {
    return places.filter((place) => this.owner(place) === colour);
  }

  /** @param {string} colour */
  trains(colour) {
    return this.owned(this.tracks, colour).flatMap(({ spots }) => spots).length;
  }

  /** The colours that are playing: those on the board, and any that were added. */
  get colours() {
    /** @param {string} colour */
    const plays = (colour) => this.added.includes(colour) || this.owned(this.places, colour).length;
    return this.box.colours.filter(plays);
  }
}

/**
 * Everyone who could own a place: the game's players in a check, else each colour in the box.
 * @type {(app: Connected, review: Review) => Named[]}
 */
export function candidates(app, review) {
  if (review.game !== null) return app.state.players;
  /** @param {string} colour */
  const name = (colour) => typedName(app, review, colour).trim() || capital(colour);
  return review.box.colours.map((colour) => ({ colour, name: name(colour) }));
}

/**
 * The name that was typed, else that of the phone seated there.
 * @param {Connected} app @param {Review} review @param {string} colour
 */
export function typedName(app, review, colour) {
  const seated = app.state.seats.find((seat) => seat.colour === colour)?.name;
  return review.names[colour] ?? seated ?? "";
}
