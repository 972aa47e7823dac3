import { newKey } from "../lib/api.js";
import { stored } from "../lib/stored.js";

/**
 * Work that the server has yet to hear of, oldest first. It outlasts a reload and a closed tab.
 * A tab that opens takes over what it finds, so doing an item twice must do no harm.
 * @template T
 */
export class Outbox {
  /** @type {Stored<Posted<T>[]>} */
  #store;

  /** @param {string} name */
  constructor(name) {
    this.#store = stored(name);
    this.items = this.#store.read() ?? [];
  }

  /** @param {T} work */
  add(work) {
    const item = { ...work, key: newKey() };
    this.items = [...this.items, item];
    this.#store.write([...(this.#store.read() ?? []), item]);
  }

  /** @param {Posted<T>} item */
  remove({ key }) {
    const stays = (/** @type {Posted<T>} */ other) => other.key !== key;
    this.items = this.items.filter(stays);
    // The store is shared with other tabs, whose items stay.
    this.#store.write((this.#store.read() ?? []).filter(stays));
  }
}
