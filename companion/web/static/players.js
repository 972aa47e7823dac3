// How each player is shown. A colour always comes with a shape, so colour is never the only sign.

const SVG = "http://www.w3.org/2000/svg";

// `symbol` is the shape as text, `path` is the shape in a box from -10 to 10,
// and `ink` reads well on `fill`.
/** @type {(...parts: string[]) => Record<"shape" | "symbol" | "fill" | "ink" | "path", string>} */
const player = (shape, symbol, fill, ink, path) => ({ shape, symbol, fill, ink, path });

/** @type {Dict<ReturnType<typeof player>>} */
export const PLAYERS = {
  red: player("heart", "♥\ufe0e", "#e02424", "#fff",
    "M0 9C-5 4-9 1-9-3.5C-9-9-2-10 0-4.5C2-10 9-9 9-3.5C9 1 5 4 0 9Z"),
  blue: player("square", "■", "#1668e8", "#fff", "M-7-7H7V7H-7Z"),
  green: player("triangle", "▲", "#0f9440", "#fff", "M0-9.5L9 6.5H-9Z"),
  yellow: player("star", "★", "#ffcf0f", "#1b1b1f",
    "M0-9.6L2.7-3.3 9.5-2.7 4.4 1.8 5.9 8.5 0 5-5.9 8.5-4.4 1.8-9.5-2.7-2.7-3.3Z"),
  black: player("diamond", "◆", "#1b1b1f", "#fff", "M0-10L7.5 0 0 10-7.5 0Z"),
  white: player("circle", "●", "#fff", "#1b1b1f", "M-7.5 0a7.5 7.5 0 1 0 15 0a7.5 7.5 0 1 0-15 0Z"),
  purple: player("cross", "✚", "#9333d9", "#fff", "M-3-9H3V-3H9V3H3V9H-3V3H-9V-3H-3Z"),
};

/**
 * The player's shape in their colour, one em high. It is decoration: put their name beside it.
 * @param {string} colour
 */
export function symbol(colour) {
  const { path, fill } = PLAYERS[colour];
  const svg = document.createElementNS(SVG, "svg");
  const attributes = {
    class: "symbol", viewBox: "-12 -12 24 24", width: "1em", height: "1em",
    "aria-hidden": "true", "stroke-linejoin": "round",
  };
  for (const [name, value] of Object.entries(attributes)) svg.setAttribute(name, value);
  // A light outline round a dark one shows black on a dark page and white on a light one.
  for (const [stroke, width] of [["#fff", "3.6"], ["#1b1b1f", "1.2"]]) {
    const shape = svg.appendChild(document.createElementNS(SVG, "path"));
    shape.setAttribute("d", path);
    shape.setAttribute("fill", fill);
    shape.setAttribute("stroke", stroke);
    shape.setAttribute("stroke-width", width);
  }
  return svg;
}
