// Paying for tracks, tunnels and stations. The server lists the ways to pay.
import { h } from "../../../lib/dom.js";
import { count } from "../../../lib/words.js";
import { Button, Hint, Player } from "../../../shell/widgets.js";
import { Banner } from "../banner.js";
import { Parallels, TrackButton, between, trackOf, waitingFirst } from "../tracks.js";
import { CitySearch } from "../search.js";
import { myStep } from "../turns.js";
import { Fan, HandOfCards, inWords } from "./cards.js";
import { Turned, play } from "./table.js";

/** A button for each way to pay for `action`. The dearer ones are folded away at first. */
function Ways(app, { cheapest, dearer }, action) {
  const unfolded = app.keep("dearer-ways", () => ({ at: null }));
  const at = JSON.stringify([action, app.seat.hand]);
  const Way = (cards) =>
    Button(["Pay", Fan(cards)], () => play(app, { ...action, cards }), {
      key: inWords(cards),
      "aria-label": `Pay ${inWords(cards)}`,
    });
  const more = Button("Use more locomotives…", () => app.change(unfolded, { at }));
  return h(".row.ways", cheapest.map(Way), unfolded.at === at ? dearer.map(Way) : dearer[0] && more);
}

const canPay = (app, id) => id in app.seat.affordable;

function TrackWays(app, { id, route, track }) {
  const { affordable, track_payments } = app.seat;
  return Ways(app, track_payments[affordable[id]], { do: "claim", route, track });
}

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

const notNow = (app) =>
  Hint(app.state.turn === app.seat.colour ? "Not at this point of the turn." : "Wait for your turn.");

function whyNot({ seat }, { id }) {
  if (seat.too_long.includes(id)) return "You have too few trains left.";
  if (seat.closed.includes(id)) return "The claim beside it closes it to you.";
  return "Your cards do not pay for it.";
}

function Claim(app, track) {
  const owner = app.player(app.state.owners[track.id]);
  if (owner) return h("p.owner", "Claimed by ", Player(owner));
  const cost = h("p", price(app, track));
  if (!app.seat) return [cost, Hint("Take a seat to play.")];
  if (!canPay(app, track.id)) {
    return [cost, h("p.caution", whyNot(app, track)), HandOfCards(app)];
  }
  return [cost, HandOfCards(app), myStep(app, "turn") ? TrackWays(app, track) : notNow(app)];
}

export function openClaim(app, track) {
  app.open(between(track.route), () => {
    const picked = app.dialog.picked ?? track;
    return [Parallels(app, picked), Claim(app, picked)];
  });
  app.change(app.dialog, { picked: track });
}

export const affordable = (app) => Object.keys(app.seat?.affordable ?? {}).map(Number);

/** Those on the way of a ticket come first, and then the longest. */
export function openAffordable(app) {
  const search = { text: "" };
  app.open("Tracks you can afford", () => {
    const needs = app.seat?.tickets.flatMap(({ hint }) => hint?.needs ?? []) ?? [];
    const wanted = ({ id }) => needs.includes(id);
    const tracks = affordable(app).map((id) => trackOf(app, id));
    tracks.sort((a, b) => wanted(b) - wanted(a) || b.length - a.length);
    const Row = (track) => {
      const tag = wanted(track) && h("span.tag", "for a ticket");
      return TrackButton(app, track, () => openClaim(app, track), tag);
    };
    return CitySearch(app, search, waitingFirst(app, tracks), ({ route }) => route, Row);
  });
}

export function TunnelPrompt(app) {
  const { tunnel } = app.state.dealt;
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

export function CityStation(app, city) {
  if (!app.seat) return null;
  const { unbuilt_points } = app.edition.stations;
  const cards = app.player(app.seat.colour).station_cost;
  if (!cards) return Hint("You have no station left.");
  const cost = count(cards, "card");
  function Payment() {
    const ways = app.seat.station_payments;
    if (!ways) return h("p.caution", "Your cards do not pay for it.");
    return myStep(app, "turn") ? Ways(app, ways, { do: "station", city }) : notNow(app);
  }
  const view = () => [
    h("p", `It takes your turn, and ${cost}${cards > 1 ? " of one colour" : ""}.`),
    Hint(
      "At the end it borrows the opponent’s track here that helps most. ",
      `Each station not built scores ${unbuilt_points}.`,
    ),
    app.seat && [HandOfCards(app), Payment()],
  ];
  const open = () => app.open(`A station in ${city}`, view);
  return Button(`Build a station for ${cost}…`, open, { class: "primary" });
}

/** Offers to pay for trains just put down. Only this phone learns whether its hand can. */
export function PayPrompt(app) {
  const declined = app.keep("not-mine", () => ({ ids: [] }));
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
