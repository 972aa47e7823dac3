// Which part of the photo is on the screen. Unlike a map's zoom, it leaves pointers to its caller.
import { centre, clamp } from "./geometry.js";

// Pixels to a millimetre: the most, and the most when something is framed.
const [CLOSEST, FRAMED] = [10, 2.6];
// Pixels kept between the screen's edge and what is revealed.
const MARGIN = 48;
// Millimetres left round what is framed, so that its cities and their names show.
const BORDER = 55;

export class Viewport {
  /** Pixels to a millimetre. */
  scale = 0;
  /** @type {Mm} */
  middle = [0, 0];
  #board = [1, 1];
  #box = [0, 0];
  /** What to frame once there is a box to do it in. @type {number[][] | null} */
  #owed = null;

  /** @param {SVGSVGElement} svg @param {{ onZoom(): void, onResize(): void }} listener */
  constructor(svg, listener) {
    this.svg = svg;
    this.listener = listener;
    new ResizeObserver(([{ contentRect }]) => this.#resize(contentRect)).observe(svg);
  }

  get #fitted() {
    return Math.min(this.#box[0] / this.#board[0], this.#box[1] / this.#board[1]);
  }

  /** @param {number[]} size */
  setBoard(size) {
    if (`${size}` === `${this.#board}`) return;
    this.#board = size;
    this.whole();
  }

  /** @type {(screen: number[]) => Mm} */
  toBoard([x, y]) {
    const { left, top, width, height } = this.svg.getBoundingClientRect();
    const [across, down] = [x - left - width / 2, y - top - height / 2];
    return [this.middle[0] + across / this.scale, this.middle[1] + down / this.scale];
  }

  whole() {
    this.#show(0, this.middle);
  }

  /** Moves the photo by so many pixels. @param {number} right @param {number} down */
  pan(right, down) {
    this.#show(this.scale, [this.middle[0] - right / this.scale, this.middle[1] - down / this.scale]);
  }

  /** @param {number} factor @param {Mm} about The point that stays where it is. */
  zoom(factor, about = this.middle) {
    const scale = clamp(this.scale * factor, this.#fitted, CLOSEST);
    this.#show(
      scale,
      about.map((at, axis) => at + ((this.middle[axis] - at) * this.scale) / scale),
    );
  }

  /** Shows these points closely. @param {number[][]} points */
  frame(points) {
    if (!points.length) return;
    this.#owed = this.svg.isConnected && this.#box[0] ? null : points;
    const spans = [0, 1].map((axis) => points.map((point) => point[axis]));
    const corners = [Math.min, Math.max].map((end) => spans.map((span) => end(...span)));
    const fits = this.#box.map(
      (pixels, axis) => pixels / (corners[1][axis] - corners[0][axis] + 2 * BORDER),
    );
    this.#show(Math.min(...fits, FRAMED), centre(corners));
  }

  /** Pans a point to the middle, on each axis on which it is not well in view. @param {Mm} point */
  reveal(point) {
    const inView = (/** @type {number} */ axis) =>
      Math.abs(point[axis] - this.middle[axis]) * this.scale < this.#box[axis] / 2 - MARGIN;
    this.#show(
      this.scale,
      point.map((at, axis) => (inView(axis) ? this.middle[axis] : at)),
    );
  }

  /** @param {Size} box */
  #resize({ width, height }) {
    if (!width || !height) return;
    // A keyboard that opens changes only the height, and must not shrink the photo.
    const refit = width !== this.#box[0] && this.scale <= this.#fitted;
    this.#box = [width, height];
    if (this.#owed) return this.frame(this.#owed);
    this.#show(refit ? 0 : this.scale, this.middle);
    this.listener.onResize();
  }

  /** @param {number} scale @param {number[]} middle */
  #show(scale, middle) {
    if (!this.#box[0]) return;
    const before = this.scale;
    this.scale = clamp(scale, this.#fitted, CLOSEST);
    const seen = this.#box.map((pixels) => pixels / this.scale);
    const [x, y] = this.#board.map((side, axis) =>
      seen[axis] >= side ? side / 2 : clamp(middle[axis], seen[axis] / 2, side - seen[axis] / 2),
    );
    this.middle = [x, y];
    this.svg.setAttribute("viewBox", `${x - seen[0] / 2} ${y - seen[1] / 2} ${seen[0]} ${seen[1]}`);
    if (this.scale === before) return;
    this.svg.style.setProperty("--px", `${1 / this.scale}`);
    this.listener.onZoom();
  }
}
