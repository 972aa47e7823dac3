// Who holds a phone that is lent, or passed round, for entering tickets.
import { kept } from "../../lib/kept.js";
import { stored } from "../../lib/stored.js";
import { Entries } from "./ticket-entries.js";

// Every tab has the seat's cookie, so every tab must know when the phone is lent.
/** @type {Stored<Handover>} */
const LATEST = stored("ticket-holder");

function storageWorks() {
  const probe = Math.random();
  stored("storage-probe").write(probe);
  return stored("storage-probe").read() === probe;
}

/**
 * The latest handover outlasts a reload, with what its guest has entered. That its holder lifted
 * the cover does not: whoever comes back to the screen has to say who they are.
 */
export class Holder {
  /** The ticket that is on the map. */
  chosen = "";
  /** The id of the handover whose cover was lifted in this tab. @type {number | null} */
  #uncovered = null;
  /** @type {{ id: number, entries: Entries } | null} */
  #guest = null;

  /** @param {Ride} app */
  constructor(app) {
    this.app = app;
    this.game = app.state.game;
    // Without storage there is no telling whether the phone was lent before the page loaded.
    if (!storageWorks()) this.#hand({ covered: true });
    if (!this.#latest.covered) this.#uncovered = this.#latest.id;
    addEventListener("hashchange", () => this.#look({ left: true }));
    document.addEventListener("visibilitychange", () => this.#look({ left: true }));
    addEventListener("storage", () => this.#look({ left: false }));
  }

  /** The guest's colour. Null for the phone's own player, if it has one. */
  get guest() {
    return this.app.player(this.#latest.guest)?.colour ?? null;
  }

  /** Who has the phone next, while it goes round. */
  get round() {
    return this.#latest.round;
  }

  /** Whether a cover screen stands in for the tickets. */
  get covered() {
    const { id, covered } = this.#latest;
    return covered && id !== this.#uncovered;
  }

  /** What the guest has entered. It is forgotten as soon as the phone changes hands. */
  get entries() {
    const { id } = this.#latest;
    if (this.#guest?.id === id) return this.#guest.entries;
    const current = () => (this.#latest.id === id ? this.#latest : null);
    const entries = new Entries(this.app, {
      read: current,
      write: (saved) => current() && LATEST.write({ ...this.#latest, ...saved }),
    });
    this.#guest = { id, entries };
    return entries;
  }

  /** Lends the phone to one guest. Their list starts empty, so it needs no cover yet. */
  lend(/** @type {string} */ guest) {
    this.#give({ guest, covered: true }, { uncovered: true });
  }

  /** Gives the phone to the first of a round, and at its end back to the phone's own player. */
  pass([guest, ...round] = this.round ?? []) {
    this.#give(guest ? { guest, round, covered: true } : { covered: Boolean(this.app.seat) });
  }

  /** Ends a loan whose guest has taken their seat on this phone, which makes it theirs. */
  followSeat() {
    if (this.round || !this.guest || this.guest !== this.app.seat?.colour) return;
    this.#hand({});
    this.#uncovered = this.#latest.id;
  }

  uncover() {
    const latest = this.#latest;
    this.#uncovered = latest.id;
    // With the phone back in its own player's hands, a reload needs no cover.
    if (!this.guest) LATEST.write({ ...this.#atHome, id: latest.id });
    this.app.render();
  }

  /** @returns {Handover} */
  get #latest() {
    const saved = LATEST.read();
    return saved?.format === 1 && saved.game === this.game ? saved : this.#atHome;
  }

  /** @returns {Handover} */
  get #atHome() {
    const { game } = this;
    return { format: 1, game, id: 0, guest: null, round: null, covered: false, entries: [] };
  }

  /** @param {Partial<Handover>} to */
  #hand(to) {
    LATEST.write({ ...this.#atHome, ...to, id: this.#latest.id + 1 });
  }

  /** @param {Partial<Handover>} to */
  #give(to, { uncovered = false } = {}) {
    scrollTo(0, 0);
    this.#hand(to);
    this.#uncovered = uncovered || !to.covered ? this.#latest.id : null;
    this.app.render();
  }

  /**
   * Covers the tickets if another tab handed the phone on, or a guest `left` the screen.
   * @param {{ left: boolean }} how
   */
  #look({ left }) {
    if (this.app.state.game !== this.game) return;
    const { id, covered } = this.#latest;
    const shown = this.#uncovered !== null;
    const stays = !covered || (id === this.#uncovered && !(left && this.guest));
    // The deck's dialog has their tickets ticked.
    if (shown && (!stays || id !== this.#uncovered)) this.app.close();
    this.#uncovered = stays ? id : null;
    this.app.render();
  }
}

/** @type {RideKept<Holder>} */
export const holderOf = kept((app) => new Holder(app));
