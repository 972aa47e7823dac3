// The moving parts of the finale: a spark that draws each way on the map, and totals that climb.
import { points } from "../../lib/words.js";
import { createMap } from "../../map/map.js";
import { PLAYERS } from "../../players.js";
import { pieces } from "./pieces.js";

const SPARK = [255, 225, 180];

function lamp(colour) {
  const digits = PLAYERS[colour].fill.slice(1);
  return (digits.length === 3 ? digits.replace(/./g, "$&$&") : digits)
    .match(/../g)
    .map((pair) => Number.parseInt(pair, 16));
}

/** Each is a track's id and one of its spaces, in the order in which the way passes them. */
function spacesAlong(board, { tracks, cities }) {
  return tracks.flatMap((id, place) => {
    const { route, spaces } = board.tracks[id];
    const order = spaces.map((_, space) => [id, space]);
    return route[0] === cities[place] ? order : order.reverse();
  });
}

class Stage {
  #shown = null;
  #frame = 0;
  #totals = new Map();

  constructor(board) {
    this.board = board;
    this.map = createMap(board);
  }

  /** The text of a player's total, which this keeps up to date. */
  total(colour) {
    if (!this.#totals.has(colour)) this.#totals.set(colour, document.createTextNode(""));
    return this.#totals.get(colour);
  }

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
      cities: [cities[0], cities.at(-1)],
      pieces: pieces(app),
    });
    this.#animate(step);
  }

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

  #light({ player, gap }, spaces, head) {
    const pixels = {};
    for (const [place, [id, space]] of spaces.slice(0, head + 1).entries()) {
      pixels[id] ??= [];
      if (place === head) pixels[id][space] = SPARK;
      else if (!gap.includes(id)) pixels[id][space] = lamp(player);
    }
    this.map.setPixels(pixels);
  }
}

/** This screen's stage, showing that step. */
export function stage(app, step) {
  const kept = app.keep("stage", () => new Stage(app.edition.board));
  kept.show(app, step);
  return kept;
}
