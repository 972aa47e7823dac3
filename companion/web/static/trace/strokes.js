import { asRefusal, sleep } from "../lib/api.js";
import { newId } from "./drafts.js";
import { roomOn, spread } from "./geometry.js";
import { Outbox } from "./outbox.js";
import { RETRY_MS, mayPass, slowly } from "./slow.js";
import { question, takeUp } from "./suggestions.js";

/** The strokes that wait for their tracks. They are followed one at a time, in the order drawn. */
export class Strokes {
  /** Why the oldest is still waiting, while asking fails. @type {Refusal | null} */
  trouble = null;
  /** @type {Outbox<RouteStroke>} */
  #outbox;
  #working = false;

  /** @param {Tracing} session */
  constructor(session) {
    this.session = session;
    this.#outbox = new Outbox(`tracing-${session.id}-strokes`);
  }

  get waiting() {
    return this.#outbox.items;
  }

  /** @param {Omit<RouteStroke, "id">} stroke */
  add(stroke) {
    this.#outbox.add({ ...stroke, id: newId() });
    this.work();
  }

  /** Drops the newest, and answers whether there was one. */
  takeBack() {
    const newest = this.waiting.at(-1);
    if (newest) this.#outbox.remove(newest);
    return Boolean(newest);
  }

  async work() {
    if (this.#working) return;
    this.#working = true;
    while (this.waiting.length) {
      const [stroke] = this.waiting;
      const found = await this.#follow(stroke);
      if (found && this.waiting.includes(stroke)) {
        this.session.change((draft) => takeUp(draft, stroke, found));
        this.#outbox.remove(stroke);
      }
      this.session.app.render();
      if (!found) await sleep(RETRY_MS);
    }
    this.#working = false;
  }

  /**
   * Null if it is to be tried again.
   * @param {RouteStroke} stroke @returns {Promise<Suggested[] | null>}
   */
  async #follow(stroke) {
    const { app, draft, path, limits } = this.session;
    const asked = question(draft, stroke);
    try {
      const found = asked ? await slowly(`${path}/follow`, asked) : [];
      this.trouble = null;
      return found.map((track) => ({ tunnel: false, ferry: 0, ...track }));
    } catch (error) {
      const refusal = asRefusal(error);
      this.trouble = mayPass(refusal) ? refusal : null;
      if (this.trouble) return null;
      // The stroke is not lost for want of a suggestion.
      app.refused(refusal);
      const spaces = spread(
        stroke.line,
        stroke.length ?? Math.min(roomOn(stroke.line), limits.track_length),
      );
      return [{ colour: "grey", tunnel: false, ferry: 0, spaces, sure: false }];
    }
  }
}
