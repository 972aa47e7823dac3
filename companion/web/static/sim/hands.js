import { get, post, sleep } from "../lib/api.js";

const FRAME_MS = 80;
const FRAMES_PER_LOOK = 8;

/** What a player's hands and eyes do at a real table, done to the simulated chips. */
export class Hands {
  /** @type {number[]} */
  trains = [];
  /**
   * Called with the colours under each track's spaces; set by the map on show.
   * @type {BoardMap["setPixels"] | null}
   */
  onPixels = null;

  #queue = Promise.resolve();

  /** @param {Pick<Phone, "change" | "refused">} app @param {() => boolean} showsMap */
  constructor(app, showsMap) {
    this.app = app;
    this.showsMap = showsMap;
  }

  /** @param {Api.DrawnTrack} track */
  toggle({ id, route, track }) {
    return this.#inTurn("trains", () => ({ route, track, present: !this.trains.includes(id) }));
  }

  /** @param {string} player */
  tap(player) {
    return this.#inTurn("tap", () => ({ player }));
  }

  clear() {
    return this.#inTurn("clear", () => ({}));
  }

  /**
   * Acts on the simulated board. It throws any refusal.
   * @param {Gesture} what @param {object} [body]
   */
  async touch(what, body) {
    await post(`/api/sim/${what}`, body);
    await this.#look();
  }

  /**
   * Queues a gesture, so that a quick tap cannot overtake its trains.
   * @param {Gesture} what @param {() => object} body
   */
  #inTurn(what, body) {
    const move = () => this.touch(what, body()).catch((error) => this.app.refused(error));
    this.#queue = this.#queue.then(move);
    return this.#queue;
  }

  async #look() {
    const { tracks } = await get("/api/sim/trains");
    if (String(tracks) !== String(this.trains)) this.app.change(this, { trains: tracks });
  }

  /** Follows the strip, and trains moved from other screens, while the map is in view. */
  async watch() {
    for (let frame = 0; ; frame++) {
      await sleep(FRAME_MS);
      if (document.hidden || !this.showsMap()) continue;
      // The header already says when the table cannot be reached.
      const strip = await get("/api/sim/leds").catch(() => null);
      if (!strip) continue;
      /** @param {[string, (number | null)[]]} track */
      const under = ([id, spaces]) => [id, spaces.map((pixel) => strip.pixels[pixel ?? -1])];
      this.onPixels?.(Object.fromEntries(Object.entries(strip.spaces).map(under)));
      if (frame % FRAMES_PER_LOOK === 0) await this.#look().catch(() => null);
    }
  }
}
