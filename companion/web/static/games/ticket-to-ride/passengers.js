// Putting passengers on the board, and the list from which their trips start.
import { h } from "../../lib/dom.js";
import { seatOf } from "../../shell/seats.js";
import { Button, Card, Hint, Player } from "../../shell/widgets.js";
import { Banner } from "./banner.js";
import { LayoutButton, Tokens } from "./merchandise.js";
import { openTrip } from "./trip.js";
import { isTally, mayPlay, takingTurns } from "./turns.js";

export { LayoutButton, SetUpPrompt } from "./merchandise.js";

const board = (app, { colour }, city) =>
  app.submit("/api/actions", { do: "place-passenger", player: colour, city });

const mayBoard = (app, { colour }) =>
  app.joined && (!app.state.dealt || app.seat?.colour === colour);

/** A seated phone is asked about its own claim; any other, about the last if it has no phone. */
function asked(app) {
  if (app.seat) return app.player(app.seat.colour);
  const last = app.state.history.findLast(({ turn }) => turn)?.player;
  return !seatOf(app, last) && app.player(last);
}

export function BoardingPrompt(app) {
  const player = asked(app);
  if (!player?.boarding?.length || !takingTurns(app)) return null;
  const { colour, boarding, trains_left } = player;
  // The rules have no action for "none", so this phone remembers which offers it turned down.
  const declined = app.keep("declined", () => new Set());
  const offers = boarding.map((city) => `${colour} ${trains_left} ${city}`);
  if (offers.every((offer) => declined.has(offer))) return null;
  const decline = () => {
    for (const offer of offers) declined.add(offer);
    app.render();
  };
  const End = (city) => Button(city, () => board(app, player, city), { class: "primary" });
  return Banner(
    `boarding by-${colour}-${trains_left}`,
    [h("p", Player(player), ": a passenger?"), Button("None", decline)],
    h(".row", boarding.map(End)),
  );
}

export function Passengers(app) {
  if (!app.edition.passengers || !app.underWay || isTally(app)) return null;
  return Card(
    "Passengers",
    Hint("One may board with each claim. Its trip is a turn."),
    app.state.players.map((player) => Party(app, player)),
    LayoutButton(app),
  );
}

function Party(app, player) {
  const { passengers } = app.state;
  const cities = Object.keys(passengers).filter((city) => passengers[city] === player.colour);
  const Move = (city) =>
    Button(`Trip from ${city}…`, () => openTrip(app, player, city), {
      key: city,
      class: "primary",
      disabled: !mayPlay(app, player),
    });
  const Board = (city) =>
    Button(`Board in ${city}`, () => board(app, player, city), {
      key: city,
      disabled: !mayBoard(app, player),
    });
  return h(
    ".party",
    { key: player.colour },
    h(".card-head", Player(player), Hint(`${player.passengers_left} in hand`)),
    h(".row", cities.map(Move), player.boarding.map(Board)),
  );
}

/** The merchandise and the passenger in a city's dialog. */
export const InCity = (app, city) => [Merchandise(app, city), Passenger(app, city)];

function Merchandise(app, city) {
  const tokens = app.state.merchandise[city] ?? [];
  if (!tokens.length) return Hint("No merchandise is left here.");
  return h("p.owner", "Merchandise, top first:", Tokens(app, city, tokens));
}

function Passenger(app, city) {
  const owner = app.player(app.state.passengers[city]);
  if (owner && mayPlay(app, owner)) {
    const move = () => openTrip(app, owner, city);
    return Button(`Move ${owner.name}’s passenger…`, move, { class: "primary" });
  }
  if (owner) return h("p.owner", "Passenger of ", Player(owner));
  return app.state.players
    .filter((player) => mayBoard(app, player) && player.boarding.includes(city))
    .map((player) => Button(`Put ${player.name}’s passenger here`, () => board(app, player, city)));
}
