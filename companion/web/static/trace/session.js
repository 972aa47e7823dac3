// One tracing, open on this page: its draft, saved as it changes, with undo and redo.
import { Refusal, asRefusal, get, newKey, post, sleep } from "../lib/api.js";
import { tr } from "../lib/language.js";
import { stored } from "../lib/stored.js";
import { editBetween, edited, same } from "./edits.js";

const RETRY_MS = 2000;
const TYPING_MS = 2500;
// The server will never take that draft. Any other failure may pass.
const HOPELESS = [400, 413, 422];
const OVERTAKEN = tr("This tracing was changed in another window. Look at it, then try again.");

export class Session {
  /** The draft with every change so far, saved or not. Never change it in place. @type {Api.Draft} */
  draft;
  /** Why the changes are not saved yet, while saving fails. @type {Refusal | null} */
  trouble = null;
  /** For `kept()`: what a screen holds for as long as this tracing is open. */
  memory = {};

  /** The changes that the server lacks, oldest first. Each becomes one step of undo. */
  #unsaved;
  #store;
  /** The change that is still being typed. @type {{ field: string, before: Api.Draft } | null} */
  #typing = null;
  #pause = 0;
  /** Requests that change the tracing go one at a time. @type {Promise<unknown>} */
  #turn = Promise.resolve();

  /** @param {Pick<Phone, "render" | "refused">} app @param {Api.TracingView} saved */
  constructor(app, saved) {
    this.app = app;
    this.id = saved.id;
    this.path = /** @type {const} */ (`/api/tracings/${saved.id}`);
    /** The tracing as the server last told it. */
    this.saved = saved;
    /** @type {Stored<UnsavedEdit[]>} */
    this.#store = stored(`tracing-${saved.id}`);
    this.#unsaved = this.#store.read() ?? [];
    this.draft = this.#rebuilt();
    this.flush();
  }

  get isSaved() {
    return this.#unsaved.length === 0;
  }

  get canUndo() {
    return !this.trouble && (this.saved.can_undo || !this.isSaved);
  }

  get canRedo() {
    return this.saved.can_redo && this.isSaved;
  }

  /**
   * Changes the draft, redraws and saves. `alter` changes in place the copy that it is given.
   * Changes in a row with the same `typing`, which names a field, are one step of undo.
   * @param {(draft: Api.Draft) => unknown} alter @param {{ typing?: string }} [options]
   */
  change(alter, { typing } = {}) {
    const draft = structuredClone(this.draft);
    alter(draft);
    if (same(draft, this.draft)) return;
    const goesOn = this.#typing && this.#typing.field === typing ? this.#typing : null;
    if (goesOn) this.#drop(this.#unsaved[this.#unsaved.length - 1]);
    else this.flush();
    const before = goesOn?.before ?? this.draft;
    const entry = { key: newKey(), edit: editBetween(before, draft) };
    this.#unsaved.push(entry);
    this.#store.write([...(this.#store.read() ?? []), entry]);
    this.draft = draft;
    clearTimeout(this.#pause);
    if (typing) {
      this.#typing = { field: typing, before };
      this.#pause = setTimeout(() => this.flush(), TYPING_MS);
    } else {
      this.flush();
    }
    this.app.render({ now: true });
  }

  /** Saves what is being typed too, and settles once the server has every change so far. */
  flush() {
    this.#typing = null;
    const due = [...this.#unsaved];
    return this.#inTurn(async () => {
      for (const entry of due) while (this.#unsaved.includes(entry)) await this.#save(entry);
    });
  }

  /**
   * Has the server change the tracing, after every change so far and before any later one.
   * `request` is given the revision to send, and passes the answer's tracing to `adopt`.
   * @template T @param {(revision: number) => Promise<T>} request @returns {Promise<T>}
   */
  command(request) {
    this.flush();
    return this.#inTurn(async () => {
      try {
        return await request(this.saved.revision);
      } catch (error) {
        const { outOfDate, status } = asRefusal(error);
        if (outOfDate || status === 0) await this.#fetch();
        throw outOfDate ? new Refusal(OVERTAKEN) : error;
      }
    });
  }

  /** @param {"undo" | "redo"} way */
  travel(way) {
    return this.command(async (revision) => {
      if (this.saved[`can_${way}`]) this.adopt(await post(`${this.path}/${way}`, { revision }));
    }).catch((error) => this.app.refused(error));
  }

  /** Takes in what another tab has done. */
  refresh() {
    return this.#inTurn(() => this.#fetch());
  }

  /** Takes the server's tracing, and puts the unsaved changes on top. @param {Api.TracingView} saved */
  adopt(saved) {
    this.saved = saved;
    const draft = this.#rebuilt();
    // Views tell by identity that there is nothing to redraw.
    if (!same(draft, this.draft)) this.draft = draft;
    if (this.#typing) this.#typing.before = this.#rebuilt(this.#unsaved.slice(0, -1));
    this.app.render();
  }

  #rebuilt(entries = this.#unsaved) {
    return entries.reduce((draft, { edit }) => edited(draft, edit), this.saved.draft);
  }

  /** @template T @param {() => Promise<T>} work */
  #inTurn(work) {
    const done = this.#turn.then(work);
    this.#turn = done.catch(() => {});
    return done;
  }

  async #fetch() {
    const saved = await get(this.path).catch(() => null);
    if (saved) this.adopt(saved);
    return Boolean(saved);
  }

  /** Tries once to save the oldest change. @param {UnsavedEdit} entry */
  async #save(entry) {
    const { revision, draft: before } = this.saved;
    const draft = edited(before, entry.edit);
    try {
      // It is there already if only the answer was lost.
      const saved = same(draft, before) ? this.saved : await post(`${this.path}/draft`, { revision, draft });
      this.trouble = null;
      this.#drop(entry);
      this.adopt(saved);
    } catch (error) {
      const refusal = asRefusal(error);
      if (refusal.outOfDate && (await this.#fetch())) return;
      const hopeless = HOPELESS.includes(refusal.status);
      if (hopeless || (refusal.status && !this.trouble?.status)) this.app.refused(refusal);
      if (hopeless) this.#drop(entry);
      this.trouble = hopeless ? null : refusal;
      this.adopt(this.saved);
      if (!hopeless) await sleep(RETRY_MS);
    }
  }

  /** @param {UnsavedEdit} entry */
  #drop({ key }) {
    /** @param {UnsavedEdit} other */
    const stays = (other) => other.key !== key;
    this.#unsaved = this.#unsaved.filter(stays);
    // The store is shared with other tabs, whose entries stay.
    this.#store.write((this.#store.read() ?? []).filter(stays));
  }
}
