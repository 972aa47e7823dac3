// Setting the camera up: its live view, what it reads there, and what would make that better.
import { asRefusal, get, post, sleep } from "../lib/api.js";
import { patch } from "../lib/dom.js";
import { joinFromAddress } from "../shell/join.js";
import { Page } from "./screen.js";

const LOOK_EVERY_MS = 1000;

export class CameraPage {
  /** @type {Api.CameraView | null} */
  view = null;
  /** @type {Api.MeasuredBoard[] | null} */
  boards = null;
  /** Whether the table has said if this phone has joined. */
  known = false;
  joined = false;
  /** @type {Refusal | null} */
  refusal = null;
  silent = false;
  /** Counts the choices of a board, so that a view from before one is dropped. */
  #choices = 0;

  /** @type {Change} */
  change(target, values) {
    Object.assign(target, values);
    patch(document.body, Page(this));
  }

  /**
   * Posts. After a refusal, which the page shows, it returns null.
   * @template {PostPath} P @param {P} path @param {object} body
   */
  async submit(path, body) {
    try {
      const answer = await post(path, body);
      this.change(this, { refusal: null });
      return answer;
    } catch (error) {
      this.change(this, { refusal: asRefusal(error) });
      return null;
    }
  }

  /** @param {string} edition */
  async choose(edition) {
    const view = await this.submit("/api/camera/board", { edition });
    this.#choices++;
    if (view) this.change(this, { view });
  }

  async look() {
    const choices = this.#choices;
    try {
      if (!this.known) this.change(this, { joined: (await get("/api/me")).joined, known: true });
      this.boards ??= await get("/api/camera/boards");
      const view = this.joined ? await post("/api/camera/view") : null;
      if (choices === this.#choices) this.change(this, { view, silent: false });
    } catch (error) {
      // An old picture must not pass for a live one.
      const shutOut = asRefusal(error).status === 401;
      this.change(this, { view: null, silent: !shutOut, joined: this.joined && !shutOut });
    }
  }
}

const page = new CameraPage();
page.change(page, {});
await joinFromAddress(page);
for (;;) {
  if (!document.hidden) await page.look();
  await sleep(LOOK_EVERY_MS);
}
