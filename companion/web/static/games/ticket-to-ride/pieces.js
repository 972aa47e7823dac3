// The pieces on the map, and maps on which only cities are picked.
import { createMap } from "../../map/map.js";

/**
 * The kind of stack that a city was given at set-up.
 * @param {WithPieces} app @param {string} city
 */
export function stackOf(app, city) {
  const laid = String(app.state.options.merchandise?.[city]);
  return app.edition.passengers?.stacks.find(({ tokens }) => String(tokens) === laid);
}

/** @param {WithPieces} app @param {PiecesInPlay} state */
export function pieces(app, { merchandise, passengers, stations } = app.state) {
  /** @type {(city: Api.DrawnCity) => [string, Pieces]} */
  const inCity = ({ name }) => [
    name,
    {
      tokens: merchandise?.[name],
      stack: stackOf(app, name)?.colour,
      passenger: passengers?.[name],
      station: stations?.[name],
    },
  ];
  return Object.fromEntries(app.edition.board.cities.map(inCity));
}

/** @param {Ride} app @param {Take<string>} [onCity] */
export function dialogMap(app, onCity) {
  const map = createMap(app.edition.board, { onCity });
  map.element.classList.add("inset");
  return map;
}
