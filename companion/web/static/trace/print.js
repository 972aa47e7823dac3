// A close-up of a route as it is printed, with nothing drawn over it.
import { kept } from "../lib/kept.js";
import { draw } from "../map/svg.js";
import { SPACE_LENGTH } from "./geometry.js";
import { drawPhoto } from "./overlay.js";

/** @type {(session: Tracing) => { svg: SVGSVGElement, turned: Element, of: string }} */
const viewOf = kept(() => {
  const svg = draw(null, "svg", { class: "trace-print", "aria-hidden": true });
  return { svg, turned: draw(svg, "g"), of: "" };
});

/**
 * Shows the photo round these tracks, turned so that they lie level and fill a low strip.
 * @param {Tracing} session @param {Api.DraftTrack[]} tracks
 */
export function barePrint(session, tracks) {
  const spaces = tracks.find((track) => track.spaces.length)?.spaces;
  if (!spaces) return null;
  const view = viewOf(session);
  const [href, [width, height]] = [session.saved.picture ?? "", session.draft.board_mm];
  if (view.of !== `${href} ${width} ${height}`) {
    view.of = `${href} ${width} ${height}`;
    view.turned.replaceChildren();
    drawPhoto(view.turned, { href, width, height });
  }
  const [first, last] = [spaces[0], spaces[spaces.length - 1]];
  const slope = first === last ? Math.tan((first[2] * Math.PI) / 180) : (last[1] - first[1]) / (last[0] - first[0]);
  const turn = Math.atan(slope) || 0;
  const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
  const all = tracks.flatMap((track) => track.spaces);
  const [left, long] = extent(all.map(([x, y]) => x * cos + y * sin), 0.8 * SPACE_LENGTH);
  const [top, high] = extent(all.map(([x, y]) => y * cos - x * sin), 0.5 * SPACE_LENGTH);
  view.turned.setAttribute("transform", `rotate(${(-turn * 180) / Math.PI})`);
  view.svg.setAttribute("viewBox", `${left} ${top} ${long} ${high}`);
  return view.svg;
}

/** Where a range starts, and its size, with a margin at each end. @param {number[]} values @param {number} margin */
function extent(values, margin) {
  const start = Math.min(...values) - margin;
  return [start, Math.max(...values) + margin - start];
}
