import { Refusal, get } from "../lib/api.js";
import { tr } from "../lib/language.js";
import { steadily } from "../lib/steady.js";
import { stored } from "../lib/stored.js";
import { Review } from "./review.js";
import { dataAddress, nameIfSmallEnough, upload } from "./upload.js";

const FIRST_CORNERS = [
  [0.12, 0.15],
  [0.88, 0.15],
  [0.88, 0.85],
  [0.12, 0.85],
];

/**
 * One picture on its way from the camera to a reading. The tab keeps the reading and the answers
 * through a reload. The picture itself lives only in this page's memory.
 */
export class Session {
  /**
   * The boards that can be read and the size limit, once the server has said.
   * @type {Api.Readable | null}
   */
  limits = null;
  /** @type {Progress | null} */
  progress = null;
  /** @type {Refusal | null} */
  refusal = null;
  /** @type {Marking | null} */
  marking = null;
  /** Whether the camera is on offer although there is a reading. */
  retaking;
  /** Whether the game that scores the reading is being started. */
  starting = false;

  /** @type {Blob | null} */
  #file = null;
  /** The corners within which it was read, if they were marked. @type {number[]} */
  #corners = [];
  /** The edition that was chosen, of several that fit. @type {string | null} */
  #wanted = null;
  /** @type {Stored<SavedReview>} */
  #store;
  #review;

  /** @param {Phone} app @param {boolean} checking */
  constructor(app, checking) {
    this.app = app;
    this.checking = checking;
    this.#store = stored(checking ? "photo-check-1" : "photo-score-1", "sessionStorage");
    const saved = this.#store.read();
    this.#review = saved && new Review(saved);
    // A link opens the camera, and only offers an earlier reading. A reload returns to it.
    const [arrival] = performance.getEntriesByType("navigation");
    this.retaking = arrival instanceof PerformanceNavigationTiming && arrival.type === "navigate";
    get("/api/pictures").then(
      (limits) => app.change(this, { limits }),
      (error) => app.refused(error),
    );
  }

  /** The review, unless its reading was made for another game. */
  get review() {
    return this.#review?.game === this.#game ? this.#review : null;
  }

  get #game() {
    return this.checking ? (this.app.state?.game ?? null) : null;
  }

  get #cancelled() {
    return Boolean(this.progress?.stop.signal.aborted);
  }

  /** Whether the last picture failed for a reason that may pass. */
  get mayRetry() {
    return Boolean(this.#file) && [0, 408, 429, 503].includes(this.refusal?.status ?? -1);
  }

  /**
   * Changes the review, keeps it, and redraws. What then moves takes no touch for a moment.
   * @param {(review: Review) => unknown} change
   */
  edit(change) {
    const { review } = this;
    if (!review) return;
    change(review);
    this.#store.write(review.saved);
    steadily(() => this.app.render({ now: true }));
  }

  /**
   * Goes on to the game. Back will not return to a reading that has been used.
   * @param {string} address
   */
  leave(address) {
    this.#store.write(null);
    location.replace(address);
  }

  /** Reads `file`, or the last one again, since a camera's picture is saved nowhere else. */
  read(file = this.#file) {
    this.#file = file;
    return this.#work(() => this.#read());
  }

  /**
   * Reads the picture again as a rival edition. After a reload, it must first be chosen again.
   * @param {string} edition
   */
  readAs(edition) {
    this.#wanted = edition;
    if (!this.#file || !this.review?.picture) return this.app.change(this, { retaking: true });
    return this.#work(async () => {
      // The review stays if this fails, so the reason is shown where a picture is chosen.
      this.retaking = true;
      await this.#read(this.#corners);
    });
  }

  /** @param {{ example: boolean }} shot */
  readSimulated(shot) {
    return this.#work(async () => {
      this.#file = null;
      const { signal } = this.#step(tr("Photographing the simulated board…")).stop;
      this.#file = await upload("/api/sim/photo", JSON.stringify(shot), { signal });
      await this.#read();
    });
  }

  markCorners() {
    return this.#work(async () => {
      const picture = await dataAddress(await this.#send("show", [], tr("Opening the photo…")));
      this.marking = { picture, corners: structuredClone(FIRST_CORNERS) };
    });
  }

  /** @param {Marking} marking */
  readWithin({ corners }) {
    return this.#work(() => this.#read(corners.flat()));
  }

  /** @param {number[]} corners */
  async #read(corners = []) {
    const game = this.#game;
    const query = corners.map((number) => ["corners", number.toFixed(4)]);
    if (game !== null) query.push(["game", `${game}`]);
    else if (this.#wanted) query.push(["edition", this.#wanted]);
    const answer = await this.#send("read", query, tr("Reading the board…"));
    /** @type {Reading & Pick<Api.PhotoReading, "picture">} */
    const { picture, ...reading } = JSON.parse(await answer.text());
    const names = this.#review?.names;
    this.#review = new Review({ game, reading, names, edition: this.#wanted }, picture);
    this.#corners = corners;
    this.#store.write(this.#review.saved);
    Object.assign(this, { marking: null, retaking: false });
  }

  /** @param {"read" | "show"} what @param {string[][]} query @param {string} afterwards */
  #send(what, query, afterwards) {
    const file = this.#file;
    if (!file) throw new Refusal(tr("Choose a picture first."));
    const name = nameIfSmallEnough(file, this.limits?.max_bytes);
    const progress = this.#step(tr("Sending the photo…"), 0);
    /** @param {number} share */
    const onSent = (share) =>
      this.app.change(progress, share < 1 ? { share } : { share: null, text: afterwards });
    const search = new URLSearchParams([...query, ["name", name]]);
    const { signal } = progress.stop;
    return upload(`/api/pictures/${what}?${search}`, file, { onSent, signal });
  }

  /** @param {string} text @param {number | null} share */
  #step(text, share = null) {
    const progress = { text, share, stop: new AbortController() };
    this.app.change(this, { progress });
    return progress;
  }

  /** @param {() => Promise<void>} steps */
  async #work(steps) {
    if (this.progress) return;
    this.refusal = null;
    try {
      await steps();
    } catch (error) {
      if (!(error instanceof Refusal) || error.status === 401) this.app.refused(error);
      else if (!this.#cancelled) this.refusal = error;
    } finally {
      this.app.change(this, { progress: null });
    }
  }
}
