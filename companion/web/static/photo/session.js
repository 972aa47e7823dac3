import { Refusal, get } from "../lib/api.js";
import { steadily } from "../lib/steady.js";
import { stored } from "../lib/stored.js";
import { Review } from "./review.js";
import { dataAddress, upload } from "./upload.js";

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
  /** The boards that can be read and the size limit, once the server has said. */
  limits = null;
  /** While the server is at work: {text, share, stop}. With no `share`, its length is unknown. */
  progress = null;
  refusal = null;
  /** While the corners are being marked: {picture, corners}. */
  marking = null;
  /** Whether the camera is on offer although there is a reading. */
  retaking;
  /** Whether the game that scores the reading is being started. */
  starting = false;

  #file = null;
  #store;
  #review;

  constructor(app, checking) {
    Object.assign(this, { app, checking });
    this.#store = stored(checking ? "photo-check-1" : "photo-score-1", "sessionStorage");
    const saved = this.#store.read();
    this.#review = saved && new Review(saved);
    // Whoever comes by a link has come with a new photo, so an earlier reading is only offered.
    this.retaking = performance.getEntriesByType("navigation")[0]?.type === "navigate";
    get("/api/pictures").then(
      (limits) => app.change(this, { limits }),
      (error) => app.refused(error),
    );
  }

  /** A reading that was made for another game does not count. */
  get review() {
    return this.#review?.game === this.#game ? this.#review : null;
  }

  get #game() {
    return this.checking ? this.app.state.game : null;
  }

  /** Whether the last picture failed for a reason that may pass. */
  get mayRetry() {
    return Boolean(this.#file) && [0, 408, 429, 503].includes(this.refusal?.status);
  }

  /** Changes the review, keeps it, and redraws. What then moves takes no touch for a moment. */
  edit(change) {
    change(this.review);
    this.#store.write(this.review.saved);
    steadily(() => this.app.render({ now: true }));
  }

  /** Goes on to the game. Back will not return to a reading that has been used. */
  leave(address) {
    this.#store.write(null);
    location.replace(address);
  }

  /** With no `file`, it tries the last one again: a camera's picture is saved nowhere else. */
  read(file = this.#file) {
    this.#file = file;
    return this.#work(() => this.#read());
  }

  readSimulated(shot) {
    return this.#work(async () => {
      this.#file = null;
      const { signal } = this.#step("Photographing the simulated board…");
      this.#file = await upload("/api/sim/photo", JSON.stringify(shot), { signal });
      await this.#read();
    });
  }

  markCorners() {
    return this.#work(async () => {
      const picture = await dataAddress(await this.#send("show", [], "Opening the photo…"));
      this.marking = { picture, corners: structuredClone(FIRST_CORNERS) };
    });
  }

  readWithinCorners() {
    return this.#work(() => this.#read(this.marking.corners.flat()));
  }

  async #read(corners = []) {
    const game = this.#game;
    const query = corners.map((number) => ["corners", number.toFixed(4)]);
    if (game !== null) query.push(["game", game]);
    const answer = await this.#send("read", query, "Reading the board…");
    const { picture, ...reading } = JSON.parse(await answer.text());
    this.#review = new Review({ game, reading, names: this.#review?.names }, picture);
    this.#store.write(this.#review.saved);
    Object.assign(this, { marking: null, retaking: false });
  }

  #send(what, query, afterwards) {
    const { name, size } = this.#file;
    const most = this.limits?.max_bytes;
    if (size > most)
      throw new Refusal(`${name} is larger than the limit of ${most / 1e6} MB.`, 413);
    const { signal } = this.#step("Sending the photo…", 0);
    const onSent = (share) =>
      this.app.change(this.progress, share < 1 ? { share } : { share: null, text: afterwards });
    const search = new URLSearchParams([...query, ["name", name || "photo"]]);
    return upload(`/api/pictures/${what}?${search}`, this.#file, { onSent, signal });
  }

  #step(text, share = null) {
    this.app.change(this, { progress: { text, share, stop: new AbortController() } });
    return this.progress.stop;
  }

  async #work(steps) {
    if (this.progress) return;
    this.refusal = null;
    try {
      await steps();
    } catch (error) {
      if (!(error instanceof Refusal) || error.status === 401) this.app.refused(error);
      else if (!this.progress?.stop.signal.aborted) this.refusal = error;
    } finally {
      this.app.change(this, { progress: null });
    }
  }
}
