import { asRefusal, sleep } from "../lib/api.js";
import { stored } from "../lib/stored.js";
import { uncovered } from "./doubts.js";
import { RETRY_MS, mayPass, slowly } from "./slow.js";

/** The city dots and spaces that the server finds printed on the tracing's photo. */
export class Survey {
  /** @type {Api.Surveyed | null} */
  found = null;
  /** @type {Refusal | null} */
  refusal = null;
  /** The photo and size that it is of. */
  #of = "";
  /** What the owner has said is nothing. @type {Stored<{ of: string, marks: string[] }>} */
  #dismissed;
  /** @type {{ draft: Api.Draft, loose: Printed } | null} */
  #last = null;

  /** @param {Tracing} session */
  constructor(session) {
    this.session = session;
    this.#dismissed = stored(`tracing-${session.id}-dismissed`);
  }

  /** Asks again if the photo or the board's size has changed. */
  async update() {
    const { app, path, saved } = this.session;
    const of = `${saved.picture} ${saved.draft.board_mm}`;
    if (of === this.#of || !saved.picture) return;
    this.#of = of;
    this.found = this.refusal = this.#last = null;
    while (of === this.#of) {
      const answer = await slowly(`${path}/survey`).catch(asRefusal);
      if (of !== this.#of) return;
      this.#last = null;
      if (!(answer instanceof Error)) return app.change(this, { found: answer });
      if (!mayPass(answer)) return app.change(this, { refusal: answer });
      await sleep(RETRY_MS);
    }
  }

  /** Has the server search the photo again. It forgets when idle, and the next stroke would wait. */
  remind() {
    if (this.found) slowly(`${this.session.path}/survey`).catch(asRefusal);
  }

  retry() {
    this.#of = "";
    this.session.app.render();
  }

  /** What the draft does not cover, and the owner has not dismissed. @returns {Printed} */
  get loose() {
    const { draft } = this.session;
    if (this.#last?.draft === draft) return this.#last.loose;
    const dismissed = new Set(this.#marks());
    const stays = (/** @type {number[]} */ mark) => !dismissed.has(`${mark}`);
    const { dots = [], spaces = [] } = this.found ?? {};
    const loose = uncovered(draft, { dots: dots.filter(stays), spaces: spaces.filter(stays) });
    this.#last = { draft, loose };
    return loose;
  }

  /** @param {number[][]} marks Dots or spaces. */
  dismiss(marks) {
    this.#dismissed.write({ of: this.#of, marks: [...this.#marks(), ...marks.map(String)] });
    this.#last = null;
  }

  get hasDismissed() {
    return this.#marks().length > 0;
  }

  restore() {
    this.#dismissed.write(null);
    this.#last = null;
    this.session.app.render();
  }

  #marks() {
    const saved = this.#dismissed.read();
    return saved?.of === this.#of ? saved.marks : [];
  }
}
