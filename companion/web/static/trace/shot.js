import { Refusal, asRefusal, get } from "../lib/api.js";
import { tr } from "../lib/language.js";
import { createMarker } from "../photo/corners.js";
import { dataAddress, nameIfSmallEnough, upload } from "../photo/upload.js";
import { editorOf } from "./editor.js";
import { clockwise, distance, turned } from "./geometry.js";
import { preventFlings } from "./gestures.js";
import { cornersIn } from "./outline.js";
import { mayPass } from "./slow.js";
import { closeUp } from "./workbench.js";

// The share of the photo's long side that the loupe shows.
const LOUPE = 0.14;
// The share by which a ring may miss the edge of a photo that is cropped to the board.
const SLACK = 0.003;
// With fewer along its long side, a retail board's spaces are under five pixels wide.
const FEWEST_PIXELS = 400;

/** One photo, on its way from the camera to the straightened board. It lives only on this page. */
export class Shot {
  /** @type {Progress | null} */
  progress = null;
  /** @type {Refusal | null} */
  refusal = null;
  /** Whether its corners are being marked. */
  marking = false;
  /** The photo with a ring for each corner. @type {HTMLElement | null} */
  marker = null;

  /** @type {Blob | null} */
  #file = null;
  /** The photo as it is shown, which is after `#turns` quarter turns clockwise. */
  #image = new Image();
  #turns = 0;
  /** As fractions of the photo as it is shown. @type {number[][]} */
  #corners = [];
  /** The straightened picture that it last gave. @type {string | null} */
  #straightened = null;

  /** @param {Tracing} session */
  constructor(session) {
    this.session = session;
  }

  get mayRetry() {
    return Boolean(this.#file && !this.marker && this.refusal && mayPass(this.refusal));
  }

  /** Whether the tracing's picture is of this photo, which an undo or another screen can change. */
  get isOnShow() {
    return this.#straightened !== null && this.#straightened === this.session.saved.picture;
  }

  /** Whether a ring is beyond the photo's edge. */
  get isCutOff() {
    return this.#corners.flat().some((share) => Math.abs(share - 0.5) > 0.5 + SLACK);
  }

  /** Opens a photo, or the last one again. The server opens it, since it knows more formats. */
  read(file = this.#file) {
    return this.#work(async () => {
      this.#file = file;
      this.marker = this.#straightened = null;
      const picture = await dataAddress(
        await this.#send("/api/pictures/show", [], tr("Opening the photo…")),
      );
      this.#turns = 0;
      await this.#show(picture);
      const { naturalWidth: width, naturalHeight: height } = this.#image;
      if (Math.max(width, height) < FEWEST_PIXELS) {
        this.#file = this.marker = null;
        throw new Refusal(
          tr("This picture is too small to trace: {width} × {height} pixels. Use the photo at its full size.", { width, height }),
        );
      }
      this.marking = true;
    });
  }

  async turn() {
    const { naturalWidth: width, naturalHeight: height } = this.#image;
    const canvas = Object.assign(document.createElement("canvas"), { width: height, height: width });
    const pen = canvas.getContext("2d");
    pen?.setTransform(0, 1, -1, 0, height, 0);
    pen?.drawImage(this.#image, 0, 0);
    const turns = (this.#turns + 1) % 4;
    await this.#show(
      canvas.toDataURL("image/jpeg"),
      this.#corners.map((corner) => turned(corner, 1)),
    );
    this.#turns = turns;
    this.session.app.render();
  }

  /** Makes it the tracing's photo. A shipped map is laid on it, and says which way is up. */
  async straighten(turns = 0) {
    const { session } = this;
    let laid = Promise.resolve(0);
    await this.#work(async () => {
      for (let n = 0; n < turns; n++) await this.turn();
      await this.#straighten();
      laid = editorOf(session).laying.lay();
    });
    const better = await laid;
    const untouched = [...session.draft.cities, ...session.draft.tracks].every(({ pinned }) => !pinned);
    if (better && !turns && untouched && !this.marking) await this.straighten(better);
  }

  async #straighten() {
    const { session } = this;
    const corners = clockwise(this.#corners);
    const [a, b, c, d] = corners.map(([x, y]) => [
      x * this.#image.naturalWidth,
      y * this.#image.naturalHeight,
    ]);
    const wide = distance(a, b) + distance(c, d) > distance(b, c) + distance(d, a);
    const [width, height] = [...session.draft.board_mm].sort((one, other) =>
      wide ? other - one : one - other,
    );
    const numbers = corners.flatMap((corner) => turned(corner, 4 - this.#turns));
    await session.command(async (revision) => {
      const query = [
        ...numbers.map((n) => ["corners", n.toFixed(4)]),
        ...Object.entries({ revision, width, height }),
      ];
      const path = `/api/pictures/tracings/${session.id}`;
      const answer = await this.#send(
        path,
        query.map((pair) => pair.map(String)),
        tr("Straightening the photo…"),
      );
      session.adopt(JSON.parse(await answer.text()));
      this.#straightened = session.saved.picture;
    });
    this.marking = false;
  }

  /** @param {string} picture @param {number[][]} [marked] */
  async #show(picture, marked) {
    const image = Object.assign(new Image(), { src: picture });
    await image.decode();
    const corners = marked ?? cornersIn(image);
    const { app } = this.session;
    const size = [image.naturalWidth, image.naturalHeight];
    const { svg, aim } = closeUp(picture, size, [0, 0], LOUPE * Math.max(...size));
    const loupe = Object.assign(document.createElement("div"), { className: "trace-loupe" });
    /** @param {number[]} corner */
    function follow([x, y]) {
      aim([x * size[0], y * size[1]]);
      // Towards the middle of the photo, clear of the finger.
      const translate = [x, y].map((share) => (share < 0.5 ? "36px" : "calc(-100% - 36px)")).join(" ");
      Object.assign(loupe.style, { left: `${x * 100}%`, top: `${y * 100}%`, translate });
    }
    const marker = createMarker({ picture, corners }, (corner) => {
      follow(corner);
      app.render();
    });
    marker.style.setProperty("--shape", `${size[0] / size[1]}`);
    for (const [n, ring] of marker.querySelectorAll("button").entries()) {
      preventFlings(ring);
      for (const type of ["pointerdown", "focus"])
        ring.addEventListener(type, () => follow(corners[n]));
      ring.addEventListener("gotpointercapture", () => loupe.classList.add("held"));
      ring.addEventListener("lostpointercapture", () => loupe.classList.remove("held"));
    }
    marker.appendChild(loupe).append(svg);
    this.#image = image;
    this.#corners = corners;
    this.marker = marker;
  }

  /** @param {string} path @param {string[][]} query @param {string} afterwards */
  async #send(path, query, afterwards) {
    const file = this.#file;
    if (!file) throw new Refusal(tr("Choose a picture first."));
    const progress = this.#step(tr("Sending the photo…"), 0);
    const name = nameIfSmallEnough(file, (await get("/api/pictures")).max_bytes);
    const { signal } = progress.stop;
    if (signal.aborted) throw new Refusal("");
    /** @param {number} share */
    const onSent = (share) =>
      this.session.app.change(progress, share < 1 ? { share } : { share: null, text: afterwards });
    return upload(`${path}?${new URLSearchParams([...query, ["name", name]])}`, file, {
      onSent,
      signal,
    });
  }

  /** @param {string} text @param {number | null} share */
  #step(text, share = null) {
    const progress = { text, share, stop: new AbortController() };
    this.session.app.change(this, { progress });
    return progress;
  }

  /** @param {() => Promise<void>} steps */
  async #work(steps) {
    if (this.progress) return;
    this.refusal = null;
    this.#step(tr("Sending the photo…"), 0);
    try {
      await steps();
    } catch (error) {
      if (!this.#cancelled) this.refusal = asRefusal(error);
    } finally {
      this.session.app.change(this, { progress: null });
    }
  }

  get #cancelled() {
    return Boolean(this.progress?.stop.signal.aborted);
  }
}
