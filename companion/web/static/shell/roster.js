// Who plays next: the seated phones, and the people and computers that this phone adds.
import { capital } from "../lib/words.js";
import { typedName } from "./seats.js";

/** @param {RosterRow} row */
export const named = ({ colour, name, level }) => ({
  colour,
  name: level ? `${capital(colour)} computer` : name?.trim() || capital(colour),
});
/** @param {string} a @param {string} b */
const same = (a, b) => a.toLowerCase() === b.toLowerCase();
/** @param {Named} seat */
const who = ({ colour, name }) => `${colour} ${name}`;

export class Roster {
  #order;
  #guests;
  /** @type {Map<string, Api.Level>} */
  #levels;
  #typed = new Set();
  #away = new Set();
  #edited = false;
  /** @type {string | null} */
  starter = null;

  /** Begins with the last game's players. @param {Served} state */
  constructor({ players, options }) {
    this.#order = players.map(({ colour }) => colour);
    this.#guests = new Map(players.map((player) => [player.colour, typedName(player)]));
    this.#levels = new Map(Object.entries(options.computers ?? {}));
  }

  /**
   * A row for each colour in the box. Its `name` is null if nobody plays it.
   * @param {Api.BoxView} edition @param {Named[]} seats
   */
  rows(edition, seats) {
    const here = seats.filter((seat) => !this.#away.has(who(seat)));
    /** @type {Map<string, Omit<RosterRow, "colour">>} */
    const people = new Map();
    for (const [colour, name] of this.#guests) {
      // One of the last game's players may have sat down at another colour.
      const moved = !this.#typed.has(colour) && here.some((seat) => same(seat.name, name));
      if (!moved) people.set(colour, { name, from: colour, level: this.#levels.get(colour) });
    }
    for (const seat of here) people.set(seat.colour, { name: seat.name, from: seat.colour, seat });

    // Someone whose colour is not in this box keeps their name and place, and takes a free one.
    const spare = edition.colours.filter((colour) => !people.has(colour));
    const colours = [...new Set([...this.#order, ...edition.colours, ...people.keys()])];
    /** @type {Map<string, RosterRow>} */
    const rows = new Map();
    for (const colour of colours) {
      const person = people.get(colour);
      const fitted = edition.colours.includes(colour) ? colour : person && spare.shift();
      if (fitted && (person || !rows.has(fitted))) {
        rows.delete(fitted);
        rows.set(fitted, { colour: fitted, name: null, from: fitted, ...person });
      }
    }
    const found = [...rows.values()];
    if (people.size === 0 && !this.#edited) {
      const suggested = found.slice(0, edition.min_players);
      for (const row of suggested) Object.assign(row, { name: "", suggested: true });
    }
    return found;
  }

  /** In the order of play. @param {Api.BoxView} edition @param {Named[]} seats */
  players(edition, seats) {
    const playing = this.rows(edition, seats).filter(({ name }) => name !== null);
    const first = Math.max(0, playing.findIndex(({ colour }) => colour === this.starter));
    return [...playing.slice(first), ...playing.slice(0, first)].map(named);
  }

  /**
   * Colour to level. Someone who sits down at a computer's colour takes its place.
   * @param {Api.BoxView} edition @param {Named[]} seats
   */
  computers(edition, seats) {
    const rows = this.rows(edition, seats);
    const levels = rows.flatMap(({ colour, level }) => (level ? [[colour, level]] : []));
    return Object.fromEntries(levels);
  }

  /** Makes the suggested players real ones. Call it before any edit. @param {RosterRow[]} rows */
  adopt(rows) {
    this.#edited = true;
    for (const { colour, suggested } of rows) {
      if (suggested && !this.#guests.has(colour)) this.#guests.set(colour, "");
    }
  }

  /** @param {RosterRow} row @param {string} name */
  name({ from }, name) {
    this.#typed.add(from);
    this.#guests.set(from, name);
  }

  /** @param {RosterRow} row @param {Named[]} seats */
  add(row, seats) {
    const seat = seats.find(({ colour }) => colour === row.colour);
    if (seat) this.#away.delete(who(seat));
    else this.name(row, "");
  }

  /** @param {RosterRow} row @param {Api.Level} level */
  computer(row, level) {
    this.name(row, "");
    this.#levels.set(row.from, level);
  }

  dismissComputers() {
    for (const from of this.#levels.keys()) this.remove({ from });
  }

  /** @param {Pick<RosterRow, "from" | "seat">} row */
  remove({ from, seat }) {
    this.#guests.delete(from);
    this.#levels.delete(from);
    if (seat) this.#away.add(who(seat));
  }

  /** @param {RosterRow[]} rows @param {RosterRow} a @param {RosterRow} b */
  swap(rows, a, b) {
    this.#order = rows.map((row) => (row === a ? b : row === b ? a : row).from);
  }
}
