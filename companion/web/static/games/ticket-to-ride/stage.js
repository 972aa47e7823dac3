// The moving parts of the finale: a spark that draws each way on the map, and totals that climb.
import { kept } from "../../lib/kept.js";
import { points } from "../../lib/words.js";
import { createMap } from "../../map/map.js";
import { PLAYERS } from "../../players.js";
import { pieces } from "./pieces.js";

const SPARK = [255, 225, 180];

/** @param {string} colour */
function lamp(colour) {
  const digits = PLAYERS[colour].fill.slice(1);
  const hex = digits.length === 3 ? digits.replace(/./g, "$&$&") : digits;
  return [0, 2, 4].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));
}

/**
 * Lists the spaces along a step's way, in order, each as [track id, space].
 * @param {Api.Drawing} board @param {Finale} step
 */
function spacesAlong(board, { tracks, cities }) {
  return tracks.flatMap((id, place) => {
    const { route, spaces } = board.tracks[id];
    const order = spaces.map((_, space) => [id, space]);
    return route[0] === cities[place] ? order : order.reverse();
  });
}

class Stage {
  #shown = "";
  #frame = 0;
  /** @type {Map<string, Text>} */
  #totals = new Map();

  /** @param {Api.Drawing} board */
  constructor(board) {
    this.board = board;
    this.map = createMap(board);
  }

  /** The text of a player's total, which this keeps up to date. @param {string} colour */
  total(colour) {
    const text = this.#totals.get(colour) ?? document.createTextNode("");
    this.#totals.set(colour, text);
    return text;
  }

  /** @param {Ride} app @param {Finale} step */
  show(app, step) {
    const name = `${step.run} ${step.step}`;
    if (name === this.#shown) return;
    this.#shown = name;
    const { player, tracks, gap, cities } = step;
    const { owners } = app.state;
    const own = Object.keys(owners).map(Number).filter((id) => owners[id] === player);
    this.map.element.classList.toggle("spotlit", Boolean(player));
    this.map.update({
      owners,
      highlight: tracks.length ? tracks.filter((id) => !gap.includes(id)) : own,
      missing: gap,
      cities: [cities[0], cities[cities.length - 1]],
      pieces: pieces(app),
    });
    this.#animate(step);
  }

  /** @param {Finale} step */
  #animate(step) {
    cancelAnimationFrame(this.#frame);
    const spaces = spacesAlong(this.board, step);
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const began = performance.now();
    const draw = () => {
      const age = (performance.now() - began) / 1000;
      const done = still ? 1 : Math.min(1, age / step.drawing_seconds);
      this.#light(step, spaces, Math.floor(done * spaces.length));
      for (const [colour, total] of Object.entries(step.totals)) {
        const toCome = colour === step.player ? Math.round(step.points * (1 - done)) : 0;
        this.total(colour).data = points(total - toCome);
      }
      if (done < 1) this.#frame = requestAnimationFrame(draw);
    };
    draw();
  }

  /** @param {Finale} step @param {number[][]} spaces @param {number} head */
  #light({ player, gap }, spaces, head) {
    /** @type {Dict<number[][]>} */
    const pixels = {};
    for (const [place, [id, space]] of spaces.slice(0, head + 1).entries()) {
      pixels[id] ??= [];
      if (place === head) pixels[id][space] = SPARK;
      else if (player && !gap.includes(id)) pixels[id][space] = lamp(player);
    }
    this.map.setPixels(pixels);
  }
}

/** @type {RideKept<Stage>} */
const stageOf = kept((app) => new Stage(app.edition.board));

/** This screen's stage, showing that step. @param {Ride} app @param {Finale} step */
export function stage(app, step) {
  stageOf(app).show(app, step);
  return stageOf(app);
}
