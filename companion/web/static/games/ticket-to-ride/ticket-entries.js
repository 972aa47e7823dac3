// The tickets that this phone entered. The table tells them to no phone but the seat's, so each is
// kept here with the number of its line in the public history, and believed while that line stands.
import { get } from "../../lib/api.js";

/** Whether an entry's line is still there, with no later removal, which may have been of it. */
function stands({ id, player }, lines) {
  const own = lines.filter((line) => line.player === player);
  const place = own.findIndex((line) => line.id === id && line.do === "hold");
  return place >= 0 && !own.slice(place).some((line) => line.do.startsWith("release"));
}

function unstored() {
  let kept = null;
  return { read: () => kept, write: (value) => (kept = value) };
}

export class Entries {
  #checked = null;
  #sending = 0;
  #hidden = {};

  /** `store` is one from lib/stored.js. Without it, the entries go with this object. */
  constructor(app, store = unstored()) {
    Object.assign(this, { app, store, game: app.state.game });
  }

  /** That player's entries, each a card with its line's `id`. */
  of(colour) {
    this.#check();
    return this.#all.filter(({ player }) => player === colour);
  }

  /** How many of that player's entries are not among these. */
  hidden(colour) {
    // The table's count moves a moment before ours does.
    if (this.#sending === 0) {
      const { tickets_entered } = this.app.player(colour);
      this.#hidden[colour] = Math.max(0, tickets_entered - this.of(colour).length);
    }
    return this.#hidden[colour] ?? 0;
  }

  /** Enters a card by that `hold` action. Like the two below, it answers whether that was done. */
  add(card, action) {
    const { player } = action;
    const known = Math.max(0, ...this.app.state.history.map(({ id }) => id));
    return this.#send("/api/actions", action, (entries) => {
      const fresh = this.app.state.history.filter(
        (line) => line.id > known && line.player === player && line.do === "hold",
      );
      // If another phone entered one at the same moment, we cannot tell which line is ours.
      return fresh.length === 1 ? [...entries, { ...card, player, id: fresh[0].id }] : entries;
    });
  }

  /** Takes back that one line, so the same ticket entered on another phone still counts. */
  remove({ id }) {
    const fix = { fix: "remove", entry: id, game: this.game };
    return this.#send("/api/corrections", fix, (entries) => entries.filter((e) => e.id !== id));
  }

  /** Removes a ticket, whoever entered it. It is for a seat, which needs no entries to see by. */
  release(player, { ticket }) {
    const others = (entries) => entries.filter((entry) => entry.player !== player);
    return this.#send("/api/actions", { do: "release", player, ticket }, others);
  }

  async #send(path, body, edit) {
    this.#sending++;
    const accepted = await this.app.send(path, body).finally(() => this.#sending--);
    this.#save(accepted ? edit(this.#all) : this.#all);
    return accepted;
  }

  get #all() {
    const saved = this.store.read();
    return saved?.format === 1 && saved.game === this.game ? saved.entries : [];
  }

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
    const drop = (lines) => {
      const gone = entries.filter((entry) => !stands(entry, lines)).map(({ id }) => id);
      if (gone.length > 0) this.#save(this.#all.filter(({ id }) => !gone.includes(id)));
    };
    get(`/api/games/${this.game}/history`).then(drop, () => (this.#checked = null));
  }
}
