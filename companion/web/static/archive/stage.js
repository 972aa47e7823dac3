// What a replay shows of a game: its map, or for a game with no board, its trains.
import { h, loadStyles } from "../lib/dom.js";
import { tr } from "../lib/language.js";
import { points } from "../lib/words.js";
import { Player, tint } from "../shell/widgets.js";

/** @type {(edition: Api.EditionView) => Promise<ReplayStage>} */
export const loadStage = (edition) => (hasMap(edition) ? mapStage(edition) : trainStage());

/** @type {(edition: Api.EditionView) => edition is MapEdition} */
const hasMap = (edition) => edition.board !== null;

/** @type {(edition: MapEdition) => Promise<ReplayStage<Api.TicketToRideView>>} */
async function mapStage(edition) {
  const [{ createMap }, { pieces }] = await Promise.all([
    import("../map/map.js"),
    import("../games/ticket-to-ride/pieces.js"),
  ]);
  const map = createMap(edition.board);
  /** @param {Api.TicketToRidePlayer} player */
  const Score = (player) => h("span.standing", Player(player), h("b", points(player.total)));
  return {
    title: tr("Scores"),
    measure: (player) => player.total,
    view({ state, tracks }) {
      const { owners, players } = state;
      map.update({ owners, players, highlight: tracks, pieces: pieces({ edition, state }) });
      return [map.element, h(".line-up", state.players.map(Score))];
    },
  };
}

/** @type {Promise<unknown> | undefined} */
let trainStyles;

/** @type {() => Promise<ReplayStage<Api.GameOfTrainsView>>} */
async function trainStage() {
  trainStyles ??= loadStyles("/static/games/game-of-trains/train.css");
  const [{ Train }] = await Promise.all([import("../games/game-of-trains/train.js"), trainStyles]);
  return {
    title: tr("Cars that fit"),
    measure: (player) => player.cars_in_place,
    view: ({ state }, before) =>
      state.players.map((player, seat) => {
        const had = before?.state.players[seat].cars ?? [];
        const fresh = had.length ? player.cars.filter((card) => !had.includes(card)) : [];
        const props = { key: player.colour, style: tint(player.colour) };
        return h(".replayed-train", props, Player(player), Train(player, fresh));
      }),
  };
}
