// Entering a finished board: for each player in turn, their routes on one screen and their
// tickets on the next.
import { h, loadStyles } from "../../lib/dom.js";
import { tr, trn } from "../../lib/language.js";
import { colourName, nameOf } from "../../lib/names.js";
import { capital } from "../../lib/words.js";
import { RecentTurns } from "../../shell/history.js";
import { LONGEST_NAME, NameLimit, typedName } from "../../shell/seats.js";
import { Button, Field, Form, Hint, Player, PlayerButton } from "../../shell/widgets.js";
import { areCrowded } from "./crowding.js";
import { askToFinish } from "./finishing.js";
import { Standings } from "./scores.js";
import { LatestChange, RouteList, RouteMap, Stations } from "./tally-routes.js";
import { tallyOf } from "./tally-state.js";
import { TicketsCard } from "./tally-tickets.js";
import { TokensCard } from "./tally-tokens.js";
import { StickerCard } from "./ticket-stickers.js";

export const ready = loadStyles(new URL("./tally.css", import.meta.url));

/** @param {Ride} app */
export function TallyRoutes(app) {
  const tally = tallyOf(app);
  const { player } = tally;
  const left = trn(
    "{name} has {n} train left. Does that match?",
    "{name} has {n} trains left. Does that match?",
    player.trains_left,
    { name: nameOf(player) },
  );
  const startOver = () => tally.choose(tally.first);
  return [
    h(
      ".spread.tallying",
      screenOf(tally),
      h(".wide", Players(app, LatestChange(app)), RouteMap(app)),
      h(".rest", Stations(app), RouteList(app), Standings(app), RecentTurns(app)),
    ),
    WayOn(
      h("p", left),
      h("a.button.primary", { href: "#tickets", onclick: startOver }, tr("On to the tickets")),
    ),
  ];
}

/** @param {Ride} app */
export function TallyTickets(app) {
  const tally = tallyOf(app);
  const { players } = app.state;
  const next = players[(players.indexOf(tally.player) + 1) % players.length];
  const allIn = players.every(({ tickets_entered }) => tickets_entered > 0);
  const goOn = () => {
    tally.choose(next);
    scrollTo(0, 0);
  };
  return [
    h(
      ".column",
      screenOf(tally),
      Players(app, [
        Hint(tr("Enter each player’s tickets, then score.")),
        Button(tr("Names…"), () => askNames(app), { class: "quiet" }),
      ]),
      TicketsCard(app),
      TokensCard(app),
      StickerCard(app),
    ),
    WayOn(
      Button(h("span", tr("Next: {name}", { name: nameOf(next) })), goOn, {
        class: !allIn && "primary",
      }),
      Button(tr("Score the game…"), () => tally.inTurn(() => askToFinish(app)), {
        class: allIn && "primary",
      }),
    ),
  ];
}

/** @param {Tally} tally */
const screenOf = (tally) => ({
  key: tally.game,
  mount: () => tally.open(),
});

/** @param {...View} controls */
const WayOn = (...controls) => h(".way-on", { key: "way-on" }, controls);

/** @type {RidePart<[View]>} */
function Players(app, below) {
  const { players } = app.state;
  const tally = tallyOf(app);
  /** @param {Rider} player */
  const Pick = (player) =>
    PlayerButton(player, () => tally.choose(player), { "aria-pressed": player === tally.player });
  return h(
    "section.card.stack.pinned.tally-players",
    { "aria-label": tr("Whose routes and tickets") },
    h(".row", { class: areCrowded(players) && "crowded" }, players.map(Pick)),
    h(".card-head", below),
  );
}

/** @param {Ride} app */
function askNames(app) {
  const { players } = app.state;
  /** @param {Dict<string>} typed */
  const save = async (typed) => {
    for (const [colour, name] of Object.entries(typed)) {
      if (!(await app.send("/api/names", { colour, name }))) return;
    }
    app.close();
  };
  /** @param {Named} player */
  const Who = ({ colour }) =>
    Player({ colour, name: tr("Who played {colour}?", { colour: colourName(colour) }) });
  /** @param {Rider} player */
  const Name = (player) =>
    Field(Who(player), {
      name: player.colour,
      value: typedName(player),
      placeholder: capital(colourName(player.colour)),
      maxlength: LONGEST_NAME,
      autocomplete: "off",
      autocapitalize: "words",
    });
  app.open(tr("Names"), () =>
    Form(save, players.map(Name), NameLimit(), h("button.primary", tr("Save"))),
  );
}
