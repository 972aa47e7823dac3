// What one phone knows of the tally that it is entering.
import { kept } from "../../lib/kept.js";
import { stored } from "../../lib/stored.js";
import { Entries } from "./ticket-entries.js";
import { Hand } from "./ticket-hand.js";

/** @type {Stored<SavedChoice>} */
const CHOSEN = stored("tally-player");
/** @type {Stored<SavedEntries>} */
const TICKETS = stored("tally-tickets");

export class Tally {
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #opened = false;

  /** @param {Ride} app */
  constructor(app) {
    this.app = app;
    this.game = app.state.game;
    const saved = CHOSEN.read();
    const resumed = saved?.format === 1 && saved.game === this.game && app.player(saved.colour);
    this.colour = (resumed || this.first).colour;
    this.entries = new Entries(app, TICKETS);
  }

  /** Opens the routes, or the tickets if routes are in, unless the address names a screen. */
  open() {
    const next = Object.keys(this.app.state.owners).length > 0 ? "#tickets" : "#scores";
    if (!this.#opened && !location.hash) location.replace(next);
    this.#opened = true;
  }

  /** The player with whom this phone begins. */
  get first() {
    return this.app.player(this.app.seat?.colour) ?? this.app.state.players[0];
  }

  /** The player whose things are being entered. */
  get player() {
    return this.app.player(this.colour);
  }

  /** @param {Named} player */
  choose({ colour }) {
    CHOSEN.write({ format: 1, game: this.game, colour });
    this.colour = colour;
    this.app.render();
  }

  /** @param {string} colour */
  hand(colour) {
    return new Hand(this.app, colour, this.entries);
  }

  /**
   * Runs `work(colour)` after the touches before it, for whoever was chosen at this touch.
   * @param {Take<string>} work
   */
  inTurn(work) {
    const { app, game, colour } = this;
    this.#queue = this.#queue
      .then(() => app.state.game === game && work(colour))
      .catch((error) => app.refused(error));
  }
}

/** @type {RideKept<Tally>} */
export const tallyOf = kept((app) => new Tally(app));
