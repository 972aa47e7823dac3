// The cards that everyone sees: the face-up row, the piles, and those turned up for a tunnel.
import { h } from "../../../lib/dom.js";
import { count, listed } from "../../../lib/words.js";
import { Button, Hint } from "../../../shell/widgets.js";
import { between, trackOf } from "../tracks.js";
import { myStep, openTunnel } from "../turns.js";
import { TrainCard, cardName, inWords } from "./cards.js";

/** @param {Ride} app @param {OwnMove} action */
export const play = (app, action) =>
  app.seat && app.submit("/api/actions", { ...action, player: app.seat.colour });

/** @param {Api.CardsView} cards */
const Deck = ({ deck }) =>
  h("span.train-card.back", h("span.pips", h("b", deck)), h("span.kind", "Deck"));

/** @param {string | null} card */
const Place = (card) => (card ? TrainCard(card) : h("span.train-card.empty", "Empty"));

/** @param {DealtRide} app */
function Row({ state: { dealt } }) {
  const props = { role: "group", "aria-label": "Face-up cards" };
  return h(".face-up", props, dealt.row.map(Place), Deck(dealt));
}

/** The row as buttons: one touch draws one card. @param {DealtRide} app */
export function DrawingRow(app) {
  const { dealt } = app.state;
  const second = myStep(app, "second-card");
  const may = second || myStep(app, "turn");
  /** @param {View} face @param {string} label @param {boolean} allowed @param {number} [place] */
  const One = (face, label, allowed, place) =>
    Button(face, () => play(app, { do: second ? "draw-second" : "draw", place }), {
      "aria-label": label,
      class: may && !allowed && "barred",
      disabled: !may || !allowed,
    });
  /** @param {string | null} card @param {number} index */
  const FaceUp = (card, index) => {
    const label = card ? `Take the face-up ${cardName(card)}` : "An empty place";
    return One(Place(card), label, dealt.may_take.includes(index + 1), index + 1);
  };
  return h(
    ".face-up",
    { role: "group", "aria-label": "Face-up cards" },
    dealt.row.map(FaceUp),
    One(Deck(dealt), "Draw from the deck", dealt.deck + dealt.discards > 0),
  );
}

/** @param {DealtRide} app */
export function Piles({ state: { dealt } }) {
  const piles = Object.entries(dealt.ticket_piles);
  const left = piles.map(([name, number]) => (piles.length > 1 ? `${number} ${name}` : number));
  return Hint(`Discards: ${dealt.discards}. Tickets: ${listed(left.map(String)) || 0}.`);
}

/** @param {Api.TunnelView} tunnel */
export const Turned = ({ turned }) => h("span.fan", turned.map((card) => TrainCard(card)));

/** @param {Ride} app */
export function TunnelCards(app) {
  const tunnel = openTunnel(app);
  if (!tunnel) return null;
  return h(
    "section.card.stack.tunnel",
    h("h2", `Tunnel: ${between(trackOf(app, tunnel.track).route)}`),
    h("p", `${app.player(app.state.turn)?.name} laid ${inWords(tunnel.laid)}, and turned up:`),
    Turned(tunnel),
    h("p", h("b", `It costs ${count(tunnel.extra, "more card")}.`)),
  );
}

/** @param {DealtRide} app */
export const Supply = (app) => h("section.card.stack.supply", Row(app), Piles(app));

/** @param {DealtRide} app */
export const StandIns = (app) => app.state.dealt.stand_ins.map((text) => h("p.caution", text));
