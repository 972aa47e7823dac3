// What the forms read from the table besides the draft.
import { asRefusal, get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { tr } from "../lib/language.js";
import { Button, Card, Hint } from "../shell/widgets.js";

/**
 * An answer of the table's, which stays on show while it is fetched again.
 * @template T
 */
export class Fetched {
  /** @type {T | null} */
  value = null;
  /** @type {Refusal | null} */
  refusal = null;
  #asked = 0;

  /** @param {Pick<Phone, "render">} app @param {() => Promise<T>} fetch */
  constructor(app, fetch) {
    this.app = app;
    this.fetch = fetch;
  }

  async load() {
    const asked = ++this.#asked;
    const news = await this.fetch().then(
      (value) => ({ value, refusal: null }),
      (error) => ({ refusal: asRefusal(error) }),
    );
    if (asked !== this.#asked) return;
    Object.assign(this, news);
    this.app.render();
  }

  /** Draws the answer, or why there is none. The first drawing asks. @param {(value: T) => View} View */
  view(View) {
    if (this.#asked === 0) this.load();
    if (!this.refusal) return this.value ? View(this.value) : Hint(tr("Loading…"));
    const why = h("p.refusal", { role: "alert" }, this.refusal.message);
    return Card(null, why, Button(tr("Try again"), () => this.load()));
  }
}

// Not `kept`: a new game, begun on any phone, must not empty the screen of someone who is typing.
/** @type {Fetched<Api.TracingList> | undefined} */
let list;
/** @type {Fetched<Api.OwnEditions> | undefined} */
let editions;
/** @type {Fetched<Api.BoxView[]> | undefined} */
let boxes;

/** The tracings, and the maps, rules and limits that they start from. @param {Phone} app */
export const tracings = (app) => (list ??= new Fetched(app, () => get("/api/tracings")));

/** @param {Phone} app */
export const ownEditions = (app) => (editions ??= new Fetched(app, () => get("/api/own-editions")));

/** Every edition that can be played, the shipped ones too. @param {Phone} app */
export const playable = (app) => (boxes ??= new Fetched(app, () => get("/api/editions")));

/** Fetches again all that a change to the editions may have outdated. @param {Phone} app */
export const refresh = (app) => [tracings, ownEditions, playable].forEach((fetched) => fetched(app).load());
