import { asRefusal } from "../lib/api.js";
import { slowly } from "./slow.js";

/** Has the server lay a shipped map on the photo, round whatever its owner has settled. */
export class Laying {
  /** Whether the photo showed that map, the last time. */
  fits = true;
  /** The photo that it was last tried on. @type {string | null} */
  tried = null;
  #asked = 0;
  #finished = 0;

  /** @param {Tracing} session */
  constructor(session) {
    this.session = session;
  }

  get busy() {
    return this.#finished < this.#asked;
  }

  /** Returns the quarter turns after which the photo would fit better. */
  async lay() {
    const { session } = this;
    if (!session.draft.based_on) return 0;
    const asked = ++this.#asked;
    this.tried = session.saved.picture;
    try {
      return await session.command(async (revision) => {
        // Cities are dragged faster than a Pi lays maps, and the last laying does for all.
        if (asked < this.#asked) return 0;
        session.app.render();
        const { tracing, fits, turns } = await slowly(`${session.path}/lay`, { revision });
        this.fits = fits;
        session.adopt(tracing);
        return turns;
      });
    } catch (error) {
      session.app.refused(asRefusal(error));
      return 0;
    } finally {
      this.#finished = asked;
      session.app.render();
    }
  }
}
