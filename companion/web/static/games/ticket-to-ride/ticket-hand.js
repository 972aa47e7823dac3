import { h } from "../../lib/dom.js";
import { tr, trn } from "../../lib/language.js";
import { nameOf } from "../../lib/names.js";
import { askFirst } from "../../shell/dialog.js";
import { Button } from "../../shell/widgets.js";

/** @param {Ticket} ticket */
export const identity = ({ ticket }) => JSON.stringify([...ticket].sort());

/** One player's tickets as this screen may know them: all from its seat, else its `entries`. */
export class Hand {
  /** @param {Ride} app @param {string} colour @param {TicketEntries} entries */
  constructor(app, colour, entries) {
    this.app = app;
    this.colour = colour;
    this.entries = entries;
  }

  get mine() {
    return this.app.seat?.colour === this.colour;
  }

  /** @returns {Ticket[]} */
  get tickets() {
    return this.mine ? (this.app.seat?.tickets ?? []) : this.entries.of(this.colour);
  }

  /** How many of the player's entries this screen cannot show. */
  get hidden() {
    return this.mine ? 0 : this.entries.hidden(this.colour);
  }

  get count() {
    return this.tickets.length + this.hidden;
  }

  /** @param {Ticket} card */
  find(card) {
    return this.tickets.find((held) => identity(held) === identity(card));
  }

  /**
   * Enters a ticket. Only a `typed` one is sent with points, which override the deck's.
   * @param {Ticket} ticket
   */
  async hold({ ticket, points }, { typed = false } = {}) {
    /** @type {Sent<Api.Hold>} */
    const action = { do: "hold", player: this.colour, ticket, ...(typed && { points }) };
    // A seat's tickets are not kept on the phone, so they go when the seat does.
    if (this.mine) return this.app.act(action);
    const earlier = this.#entry({ ticket, points });
    if (!(await this.entries.add({ ticket, points }, action))) return false;
    if (earlier) await this.entries.remove(earlier);
    return true;
  }

  /** @param {Ticket} card */
  release(card) {
    if (this.mine) return this.entries.release(this.colour, card);
    const entry = this.#entry(card);
    return entry !== undefined && this.entries.remove(entry);
  }

  /** @param {Ticket} card */
  #entry(card) {
    return this.entries.of(this.colour).find((entry) => identity(entry) === identity(card));
  }
}

/**
 * Says how many tickets this screen cannot show, and offers the way to correct them.
 * @type {RidePart<[TicketHand]>}
 */
export function Hidden(app, { colour, hidden }) {
  if (!hidden) return null;
  const name = nameOf(app.player(colour));
  const ask = () =>
    askFirst(app, {
      title: tr("Remove all of {name}’s tickets?", { name }),
      text: tr("Those entered on other phones go too. Then enter them afresh."),
      yes: tr("Remove them all"),
      proceed: () => app.submit("/api/actions", { do: "release-all", player: colour }),
    });
  const which = trn(
    "Hidden here: {n} ticket entered earlier or on another phone.",
    "Hidden here: {n} tickets entered earlier or on another phone.",
    hidden,
  );
  return h(
    ".caution.stack",
    h("p", h("b", which), " ", tr("A ticket entered twice scores once.")),
    Button(tr("Start {name}’s tickets again…", { name }), ask),
  );
}
