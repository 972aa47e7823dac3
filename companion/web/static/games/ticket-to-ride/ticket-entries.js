// The tickets that this phone entered. The server tells them only to their player's seat, so each
// is kept here with the id of its line in the public history, and dropped when that line goes.
import { get } from "../../lib/api.js";

/**
 * Whether an entry's line is in the history, with no later release that might have undone it.
 * @param {TicketEntry} entry @param {Api.HistoryLine[]} lines
 */
function stands({ id, player }, lines) {
  const own = lines.filter((line) => line.player === player);
  const place = own.findIndex((line) => line.id === id && line.do === "hold");
  return place >= 0 && !own.slice(place).some((line) => line.do.startsWith("release"));
}

/** @returns {Stored<SavedEntries>} */
function unstored() {
  /** @type {SavedEntries | null} */
  let kept = null;
  return { read: () => kept, write: (value) => (kept = value) };
}

export class Entries {
  #checked = -1;
  #sending = 0;
  /** @type {Dict<number>} */
  #hidden = {};

  /** Without a `store`, the entries last only as long as this object. @param {Ride} app */
  constructor(app, store = unstored()) {
    this.app = app;
    this.store = store;
    this.game = app.state.game;
  }

  /** That player's entries, each a card with its line's `id`. @param {string} colour */
  of(colour) {
    this.#check();
    return this.#all.filter(({ player }) => player === colour);
  }

  /** How many of that player's entries this phone does not know. @param {string} colour */
  hidden(colour) {
    // While a write is under way, the server's count is ahead of these entries.
    if (this.#sending === 0) {
      const { tickets_entered } = this.app.player(colour);
      this.#hidden[colour] = Math.max(0, tickets_entered - this.of(colour).length);
    }
    return this.#hidden[colour] ?? 0;
  }

  /**
   * Enters a card by that `hold` action. Like the two below, it answers whether that was done.
   * @param {Ticket} card @param {Sent<Api.Hold>} action
   */
  add(card, action) {
    const { player } = action;
    const known = Math.max(0, ...this.app.state.history.map(({ id }) => id));
    const send = () => this.app.act(action);
    return this.#send(send, (entries) => {
      const fresh = this.app.state.history.filter(
        (line) => line.id > known && line.player === player && line.do === "hold",
      );
      // If another phone entered one at the same moment, we cannot tell which line is ours.
      return fresh.length === 1 ? [...entries, { ...card, player, id: fresh[0].id }] : entries;
    });
  }

  /**
   * Takes back that one line, so the same ticket entered on another phone still counts.
   * @param {TicketEntry} entry
   */
  remove({ id }) {
    const fix = { fix: "remove", entry: id };
    const send = () => this.app.send("/api/corrections", fix);
    return this.#send(send, (entries) => entries.filter((e) => e.id !== id));
  }

  /**
   * Removes a seat's ticket, whoever entered it, and forgets that player's entries.
   * @param {string} player @param {Ticket} ticket
   */
  release(player, { ticket }) {
    const send = () => this.app.act({ do: "release", player, ticket });
    return this.#send(send, (entries) => entries.filter((entry) => entry.player !== player));
  }

  /** @param {() => Promise<boolean>} send @param {(all: TicketEntry[]) => TicketEntry[]} edit */
  async #send(send, edit) {
    this.#sending++;
    const accepted = await send().finally(() => this.#sending--);
    this.#save(accepted ? edit(this.#all) : this.#all);
    return accepted;
  }

  get #all() {
    const saved = this.store.read();
    return saved?.format === 1 && saved.game === this.game ? saved.entries : [];
  }

  /** @param {TicketEntry[]} entries */
  #save(entries) {
    if (this.app.state.game !== this.game) return;
    this.store.write({ format: 1, game: this.game, entries });
    this.app.render();
  }

  /** Drops the entries that the history no longer bears out, once for each revision. */
  #check() {
    const { revision } = this.app.state;
    const entries = this.#all;
    if (this.#checked === revision || entries.length === 0) return;
    this.#checked = revision;
    /** @param {Api.HistoryLine[]} lines */
    const drop = (lines) => {
      const gone = entries.filter((entry) => !stands(entry, lines)).map(({ id }) => id);
      if (gone.length > 0) this.#save(this.#all.filter(({ id }) => !gone.includes(id)));
    };
    get(`/api/games/${this.game}/history`).then(drop, () => (this.#checked = -1));
  }
}
