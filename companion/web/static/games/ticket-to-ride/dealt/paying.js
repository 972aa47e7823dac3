// Paying for tracks, tunnels and stations. The server lists the ways to pay.
import { h } from "../../../lib/dom.js";
import { kept } from "../../../lib/kept.js";
import { count } from "../../../lib/words.js";
import { Button, Hint, Player } from "../../../shell/widgets.js";
import { Banner } from "../banner.js";
import { Parallels, TrackButton, between, trackOf, waitingFirst } from "../tracks.js";
import { CitySearch } from "../search.js";
import { myStep, seated } from "../turns.js";
import { Fan, HandOfCards, inWords } from "./cards.js";
import { Turned, play } from "./table.js";

const unfoldedWays = kept(() => ({ at: "" }));

/**
 * A button for each way to pay for `action`. The dearer ones are folded away at first.
 * @param {SeatedRide} app @param {Api.Ways} ways @param {Unpaid} action
 */
function Ways(app, { cheapest, dearer }, action) {
  const unfolded = unfoldedWays(app);
  const at = JSON.stringify([action, app.seat.hand]);
  /** @param {TrainCards} cards */
  const Way = (cards) =>
    Button(["Pay", Fan(cards)], () => play(app, { ...action, cards }), {
      key: inWords(cards),
      "aria-label": `Pay ${inWords(cards)}`,
    });
  const more = Button("Use more locomotives…", () => app.change(unfolded, { at }));
  const others = unfolded.at === at ? dearer.map(Way) : dearer.length > 0 && more;
  return h(".row.ways", cheapest.map(Way), others);
}

/** @param {SeatedRide} app @param {number} id */
const canPay = (app, id) => id in app.seat.affordable;

/** @param {SeatedRide} app @param {Track} track */
function TrackWays(app, { id, route, track }) {
  const { affordable, track_payments } = app.seat;
  return Ways(app, track_payments[affordable[id]], { do: "claim", route, track });
}

/** @param {Ride} app @param {Track} track */
function price(app, { length, colour, ferry, tunnel }) {
  const cards = colour === "grey" ? `${count(length, "card")} of one colour` : null;
  return [
    `It takes ${cards ?? count(length, `${colour} card`)}.`,
    ferry > 0 && `Ferry: ${count(ferry, "locomotive")} among them.`,
    tunnel && `Tunnel: it may cost up to ${app.edition.tunnel_cards} more.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {SeatedRide} app */
const notNow = ({ state, seat }) =>
  Hint(state.turn === seat.colour ? "Not at this point of the turn." : "Wait for your turn.");

/** @param {SeatedRide} app @param {Track} track */
function whyNot({ seat }, { id }) {
  if (seat.too_long.includes(id)) return "You have too few trains left.";
  if (seat.closed.includes(id)) return "The claim beside it closes it to you.";
  return "Your cards do not pay for it.";
}

/** @type {RidePart<[Track]>} */
function Claim(app, track) {
  const owner = app.player(app.state.owners[track.id]);
  if (owner) return h("p.owner", "Claimed by ", Player(owner));
  const cost = h("p", price(app, track));
  if (!seated(app)) return [cost, Hint("Take a seat to play.")];
  if (!canPay(app, track.id)) {
    return [cost, h("p.caution", whyNot(app, track)), HandOfCards(app)];
  }
  return [cost, HandOfCards(app), myStep(app, "turn") ? TrackWays(app, track) : notNow(app)];
}

/** @param {Ride} app @param {Track} track */
export function openClaim(app, track) {
  app.open(between(track.route), () => {
    const picked = app.dialog?.picked ?? track;
    return [Parallels(app, picked), Claim(app, picked)];
  });
  if (app.dialog) app.change(app.dialog, { picked: track });
}

/** @param {Ride} app */
export const affordable = (app) => Object.keys(app.seat?.affordable ?? {}).map(Number);

/**
 * Lists the affordable tracks: those on a ticket's way first, and then the longest.
 * @param {Ride} app
 */
export function openAffordable(app) {
  const search = { text: "" };
  app.open("Tracks you can afford", () => {
    const needs = app.seat?.tickets?.flatMap(({ hint }) => hint?.needs ?? []) ?? [];
    /** @param {Track} track */
    const wanted = ({ id }) => needs.includes(id);
    const tracks = affordable(app).map((id) => trackOf(app, id));
    tracks.sort((a, b) => Number(wanted(b)) - Number(wanted(a)) || b.length - a.length);
    /** @param {Track} track */
    const Row = (track) => {
      const tag = wanted(track) && h("span.tag", "for a ticket");
      return TrackButton(app, track, () => openClaim(app, track), tag);
    };
    return CitySearch(app, search, waitingFirst(app, tracks), ({ route }) => route, Row);
  });
}

/** @param {SeatedRide} app */
export function TunnelPrompt(app) {
  const { tunnel } = app.state.dealt;
  if (!tunnel) return null;
  const { route } = trackOf(app, tunnel.track);
  const ways = app.seat.tunnel_payments;
  const laid = h("small", `${between(route)}: you laid ${inWords(tunnel.laid)}.`);
  return Banner(
    "digging",
    h("p", `The tunnel costs ${count(tunnel.extra, "more card")}`, laid),
    h("p.owner", "Turned up:", Turned(tunnel)),
    ways ? Ways(app, ways, { do: "tunnel" }) : h("p.caution", "You have too few cards for that."),
    Button("Give up, and keep my cards", () => play(app, { do: "tunnel" })),
  );
}

/** @param {SeatedRide} app @param {string} city */
function StationWays(app, city) {
  const ways = app.seat.station_payments;
  if (!ways) return h("p.caution", "Your cards do not pay for it.");
  return myStep(app, "turn") ? Ways(app, ways, { do: "station", city }) : notNow(app);
}

/** @type {RidePart<[string]>} */
export function CityStation(app, city) {
  if (!seated(app) || !app.edition.stations) return null;
  const { unbuilt_points } = app.edition.stations;
  const cards = app.player(app.seat.colour).station_cost;
  if (!cards) return Hint("You have no station left.");
  const cost = count(cards, "card");
  const view = () => [
    h("p", `It takes your turn, and ${cost}${cards > 1 ? " of one colour" : ""}.`),
    Hint(
      "At the end it borrows the opponent’s track here that helps most. ",
      `Each station not built scores ${unbuilt_points}.`,
    ),
    seated(app) && [HandOfCards(app), StationWays(app, city)],
  ];
  const open = () => app.open(`A station in ${city}`, view);
  return Button(`Build a station for ${cost}…`, open, { class: "primary" });
}

/** @type {RideKept<{ ids: number[] }>} */
const notMine = kept(() => ({ ids: [] }));

/**
 * Offers to pay for trains just put down. Only this phone learns whether its hand can.
 * @param {SeatedRide} app
 */
export function PayPrompt(app) {
  const declined = notMine(app);
  const offered = app.state.waiting.filter(({ payer }) => payer === app.seat.colour);
  const ids = offered.map(({ id }) => id);
  declined.ids = declined.ids.filter((id) => ids.includes(id));
  const open = ids.filter((id) => !declined.ids.includes(id));
  const id = open.findLast((each) => canPay(app, each)) ?? open.at(-1);
  if (id === undefined) return null;
  const track = trackOf(app, id);
  const can = canPay(app, id);
  const name = between(track.route);
  const decline = () => app.change(declined, { ids: [...declined.ids, id] });
  return Banner(
    `paying track-${id}`,
    [
      h("p", can ? `Pay for ${name}` : `You cannot pay for ${name}`, h("small", price(app, track))),
      Button("Not mine", decline, { class: "quiet" }),
    ],
    can ? TrackWays(app, track) : Hint("Lift the trains. Only you are told why."),
  );
}
