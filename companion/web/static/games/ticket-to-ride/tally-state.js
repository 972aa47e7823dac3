// What one phone knows of the tally that it is entering.
import { stored } from "../../lib/stored.js";
import { Entries } from "./ticket-entries.js";
import { Hand } from "./ticket-hand.js";

const CHOSEN = stored("tally-player");
const TICKETS = stored("tally-tickets");

class Tally {
  #queue = Promise.resolve();
  #opened = false;

  constructor(app) {
    Object.assign(this, { app, game: app.state.game });
    const saved = CHOSEN.read();
    const resumed = saved?.format === 1 && saved.game === this.game && app.player(saved.colour);
    this.colour = (resumed || this.first).colour;
    this.entries = new Entries(app, TICKETS);
  }

  /** Goes once to the next step, unless the address names a screen, as it does after a reload. */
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

  choose({ colour }) {
    CHOSEN.write({ format: 1, game: this.game, colour });
    this.app.change(this, { colour });
  }

  hand(colour) {
    return new Hand(this.app, colour, this.entries);
  }

  /** Runs `work(colour)` after the touches before it, for whoever was chosen at this touch. */
  inTurn(work) {
    const { app, game, colour } = this;
    this.#queue = this.#queue
      .then(() => app.state.game === game && work(colour))
      .catch((error) => app.refused(error));
  }
}

export const tallyOf = (app) => app.keep("tally", () => new Tally(app));
