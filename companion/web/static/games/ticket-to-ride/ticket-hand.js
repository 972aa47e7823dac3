import { h } from "../../lib/dom.js";
import { count, plain } from "../../lib/words.js";
import { askFirst } from "../../shell/dialog.js";
import { Button } from "../../shell/widgets.js";

export const identity = ({ ticket }) => ticket.map(plain).sort().join();

/** One player's tickets as this screen may know them: all from its seat, else its `entries`. */
export class Hand {
  constructor(app, colour, entries) {
    Object.assign(this, { app, colour, entries });
  }

  get mine() {
    return this.app.seat?.colour === this.colour;
  }

  get tickets() {
    return this.mine ? this.app.seat.tickets : this.entries.of(this.colour);
  }

  /** How many of the player's entries this screen cannot show. */
  get hidden() {
    return this.mine ? 0 : this.entries.hidden(this.colour);
  }

  get count() {
    return this.tickets.length + this.hidden;
  }

  find(card) {
    return this.tickets.find((held) => identity(held) === identity(card));
  }

  /** A ticket from the deck is sent without its points, which would override the deck's. */
  async hold({ ticket, points }, { typed = false } = {}) {
    const action = { do: "hold", player: this.colour, ticket, ...(typed && { points }) };
    // A seat's tickets are not kept on the phone, so they go when the seat does.
    if (this.mine) return this.app.act(action);
    const earlier = this.#entry({ ticket });
    if (!(await this.entries.add({ ticket, points }, action))) return false;
    if (earlier) await this.entries.remove(earlier);
    return true;
  }

  release(card) {
    if (this.mine) return this.entries.release(this.colour, card);
    const entry = this.#entry(card);
    return Boolean(entry) && this.entries.remove(entry);
  }

  #entry(card) {
    return this.entries.of(this.colour).find((entry) => identity(entry) === identity(card));
  }
}

/** Says how many tickets this screen cannot show, and offers the way to correct them. */
export function Hidden(app, { colour, hidden }) {
  if (!hidden) return null;
  const { name } = app.player(colour);
  const ask = () =>
    askFirst(app, {
      title: `Remove all of ${name}’s tickets?`,
      text: "Those entered on other phones go too. Then enter them afresh.",
      yes: "Remove them all",
      proceed: () => app.submit("/api/actions", { do: "release-all", player: colour }),
    });
  return h(
    ".caution.stack",
    h(
      "p",
      h("b", `Hidden here: ${count(hidden, "ticket")} `),
      "entered earlier or on another phone. A ticket entered twice scores once.",
    ),
    Button(`Start ${name}’s tickets again…`, ask),
  );
}
