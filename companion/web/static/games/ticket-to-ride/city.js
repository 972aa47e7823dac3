// What can be done in a city, besides claiming its routes.
import { h } from "../../lib/dom.js";
import { onDemand } from "../../lib/on-demand.js";
import { count } from "../../lib/words.js";
import { Button, Hint, Player, PlayerButton } from "../../shell/widgets.js";
import { passengerScreens } from "./passenger-screens.js";
import { dealing, takingTurns } from "./turns.js";

const paying = onDemand(() => import("./dealt/paying.js"));

/** @type {RidePart<[string]>} */
export function CityAffairs(app, city) {
  if (app.edition.board.cities.find(({ name }) => name === city)?.country) {
    return Hint("A country is a dead end: no ticket or path passes through it.");
  }
  return [passengerScreens(app)?.InCity(app, city), app.edition.stations && Station(app, city)];
}

/** @type {RidePart<[string]>} */
function Station(app, city) {
  const owner = app.player(app.state.stations?.[city]);
  if (owner) return h("p.owner", "Station of ", Player(owner));
  if (!app.joined || !takingTurns(app)) return null;
  if (dealing(app)) return paying.now(app)?.CityStation(app, city);
  return Button("Build a station here…", () => openStation(app, city), { class: "primary" });
}

/** @param {Ride} app @param {string} city */
function openStation(app, city) {
  /** @param {Rider} player */
  const Builder = (player) => {
    const build = () => app.submit("/api/actions", { do: "station", player: player.colour, city });
    const cost = player.station_cost;
    return h(
      "li.card-head",
      { key: player.colour },
      PlayerButton(player, build, { disabled: !cost }),
      Hint(cost ? `pays ${count(cost, "card")}` : "has none left"),
    );
  };
  app.open(`A station in ${city}`, () => [
    h("h3", "Who builds it?"),
    h("ul.stack.builders", app.state.players.map(Builder)),
    Hint(
      "It takes a turn, and cards of one colour. At the end it borrows the opponent’s track here ",
      `that helps most. Each station not built scores ${app.edition.stations?.unbuilt_points}.`,
    ),
  ]);
}
