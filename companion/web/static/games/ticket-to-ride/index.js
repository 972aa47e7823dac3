import { h, loadStyles } from "../../lib/dom.js";
import { onDemand } from "../../lib/on-demand.js";
import { RecentTurns } from "../../shell/history.js";
import { VirtualTableLink } from "../../shell/welcome.js";
import { ClaimingMap } from "./claims.js";
import { dealtScreens } from "./dealing.js";
import { passengerScreens } from "./passenger-screens.js";
import * as phases from "./phases.js";
import { Standings } from "./scores.js";
import { Tickets } from "./tickets.js";
import { dealing, tallying } from "./turns.js";

export { showTracks } from "./board.js";
export { checklist } from "./checklist.js";
export { Correct } from "./editors.js";
export { status } from "./phases.js";
export { tallying };

const STYLES = ["./style.css", "./pieces.css", "../../map/map.css"];
export const ready = Promise.all(STYLES.map((path) => loadStyles(new URL(path, import.meta.url))));

/** @type {GameOption[]} */
export const options = [
  {
    name: "turns",
    title: "Turns",
    choices: [
      { value: "free", title: "Just play", about: "Only claimed routes are recorded." },
      { value: "strict", title: "Every turn", about: "In seat order, card draws too." },
      { value: "tally", title: "Score a finished board", about: "Enter its routes in any order." },
    ],
  },
  {
    name: "hints",
    title: "Ticket hints on phones",
    house: true,
    choices: [
      { value: true, title: "On", about: "Each player sees how near their tickets are." },
      { value: false, title: "Off", about: "Phones only list the tickets." },
    ],
  },
  { name: "trains", title: "Trains for each player", house: true, number: { min: 5, max: 200 } },
  {
    name: "doubles",
    title: "Double routes",
    house: true,
    choices: [
      { value: "by-players", title: "As in the box", about: "Closed with 2 or 3 players." },
      { value: "open", title: "Always open", about: "Every track can be claimed." },
      { value: "closed", title: "Always closed", about: "The first claim closes the others." },
    ],
  },
];

/** @param {Ride} app @param {string} colour */
export function secretsOf(app, colour) {
  if (app.state.dealt) return "cards and tickets";
  return app.player(colour).tickets_entered > 0 ? "tickets" : null;
}

const tallyScreens = onDemand(async () => {
  const screens = await import("./tally.js");
  return screens.ready.then(() => screens);
}).now;

/** @param {Ride} app */
export const Prompt = (app) => (dealing(app) ? dealtScreens(app)?.Prompt(app) : phases.Prompt(app));

/** @param {Ride} app */
export const Menu = (app) => (dealing(app) ? dealtScreens(app)?.Menu(app) : phases.Menu(app));

/** @param {Ride} app */
function Scoreboard(app) {
  if (dealing(app)) return dealtScreens(app)?.Play(app);
  if (tallying(app)) return tallyScreens(app)?.TallyRoutes(app);
  return h(
    ".spread",
    h(".lead", app.underWay && VirtualTableLink(app), Standings(app)),
    h(".wide", ClaimingMap(app)),
    h(".rest", passengerScreens(app)?.Passengers(app), RecentTurns(app)),
  );
}

/** @param {Ride} app */
function OwnTickets(app) {
  if (dealing(app)) return dealtScreens(app)?.Tickets(app);
  return tallying(app) ? tallyScreens(app)?.TallyTickets(app) : Tickets(app);
}

/** @param {Ride} app */
const homeTitle = (app) => (dealing(app) ? "Play" : tallying(app) ? "Routes" : "Scores");

export const screens = [
  { id: "scores", title: homeTitle, view: Scoreboard },
  { id: "tickets", title: "Tickets", view: OwnTickets },
];
