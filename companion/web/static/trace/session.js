// One tracing, open on this page: its draft, saved as it changes, with undo and redo.
import { Refusal, asRefusal, get, post, sleep } from "../lib/api.js";
import { tr } from "../lib/language.js";
import { editBetween, edited, same } from "./edits.js";
import { Outbox } from "./outbox.js";
import { RETRY_MS } from "./slow.js";
import { Strokes } from "./strokes.js";

const TYPING_MS = 2500;
// The server will never take that draft. Any other failure may pass.
const HOPELESS = [400, 404, 413, 422];
const OVERTAKEN = tr("This tracing was changed in another window. Look at it, then try again.");

export class Session {
  /** The draft with every change so far, saved or not. Never change it in place. @type {Api.Draft} */
  draft;
  /** Why nothing can be saved any more: it has been deleted. @type {Refusal | null} */
  gone = null;
  /** For `kept()`: what a screen holds for as long as this tracing is open. */
  memory = {};

  /** The changes that the server lacks. Each becomes one step of undo. @type {Outbox<Unsaved>} */
  #unsaved;
  /** @type {Refusal | null} */
  #trouble = null;
  /** The change that is still being typed. @type {{ field: string, before: Api.Draft } | null} */
  #typing = null;
  #pause = 0;
  /** Requests that change the tracing go one at a time. @type {Promise<unknown>} */
  #turn = Promise.resolve();

  /** @param {Phone} app @param {Api.TracingView} saved @param {Api.TracingLimits} limits */
  constructor(app, saved, limits) {
    this.app = app;
    this.limits = limits;
    this.id = saved.id;
    this.path = /** @type {const} */ (`/api/tracings/${saved.id}`);
    /** The tracing as the server last told it. */
    this.saved = saved;
    this.#unsaved = new Outbox(`tracing-${saved.id}-edits`);
    this.draft = this.#rebuilt();
    this.strokes = new Strokes(this);
    this.flush();
    this.strokes.work();
  }

  get isSaved() {
    return this.#unsaved.items.length + this.strokes.waiting.length === 0;
  }

  /** Why the work is not saved yet, while saving fails. */
  get trouble() {
    return this.#trouble ?? (this.strokes.waiting.length ? this.strokes.trouble : null);
  }

  get canUndo() {
    return (
      this.strokes.waiting.length > 0 || (!this.#trouble && (this.saved.can_undo || !this.isSaved))
    );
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
    if (goesOn) this.#unsaved.remove(this.#unsaved.items[this.#unsaved.items.length - 1]);
    else this.flush();
    const before = goesOn?.before ?? this.draft;
    this.#unsaved.add({ edit: editBetween(before, draft) });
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
    const due = this.#unsaved.items;
    return this.#inTurn(async () => {
      for (const entry of due) while (this.#unsaved.items.includes(entry)) await this.#save(entry);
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
  async travel(way) {
    if (way === "undo" && this.strokes.takeBack()) return this.app.render();
    if (this.#trouble) return;
    await this.command(async (revision) => {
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
    if (this.#typing) this.#typing.before = this.#rebuilt(this.#unsaved.items.slice(0, -1));
    this.app.render();
  }

  #rebuilt(entries = this.#unsaved.items) {
    return entries.reduce((draft, { edit }) => edited(draft, edit), this.saved.draft);
  }

  /** @template T @param {() => Promise<T>} work */
  #inTurn(work) {
    const done = this.#turn.then(work);
    this.#turn = done.catch(() => {});
    return done;
  }

  async #fetch() {
    try {
      this.adopt(await get(this.path));
      return true;
    } catch (error) {
      const refusal = asRefusal(error);
      if (refusal.status === 404) this.app.change(this, { gone: refusal });
      return false;
    }
  }

  /** Tries once to save the oldest change. @param {Posted<Unsaved>} entry */
  async #save(entry) {
    const { revision, draft: before } = this.saved;
    const draft = edited(before, entry.edit);
    try {
      // It is there already if only the answer was lost.
      const saved = same(draft, before)
        ? this.saved
        : await post(`${this.path}/draft`, { revision, draft });
      this.#trouble = null;
      this.#unsaved.remove(entry);
      this.adopt(saved);
    } catch (error) {
      const refusal = asRefusal(error);
      if (refusal.outOfDate && (await this.#fetch())) return;
      if (refusal.status === 404) this.gone = refusal;
      const hopeless = HOPELESS.includes(refusal.status);
      if (hopeless || (refusal.status && !this.#trouble?.status)) this.app.refused(refusal);
      if (hopeless) this.#unsaved.remove(entry);
      this.#trouble = hopeless ? null : refusal;
      this.adopt(this.saved);
      if (!hopeless) await sleep(RETRY_MS);
    }
  }
}
