// The Tickets screen: a seated player's own, or one phone passed round.
import { h, loadStyles } from "../../lib/dom.js";
import { JoinForm } from "../../shell/join.js";
import { seatOf, takeSeat } from "../../shell/seats.js";
import { Badge, Button, Card, Hint, PlayerButton } from "../../shell/widgets.js";
import { Face, RemoveButton, openDeck } from "./ticket-deck.js";
import { Entries } from "./ticket-entries.js";
import { Hand, Hidden, identity } from "./ticket-hand.js";
import { Standing, TicketMap, TrueScore } from "./ticket-hints.js";
import { StickerCard } from "./ticket-stickers.js";

loadStyles(new URL("./tickets.css", import.meta.url));

const PRIMARY = { class: "primary" };

/** Who holds this phone. What a guest entered is forgotten as soon as it changes hands. */
class Holder {
  /** Null for the phone's own player, if it has one. */
  colour = null;
  covered = false;
  /** Who has it next, while it goes round. */
  round = null;
  chosen = null;

  constructor(app) {
    this.app = app;
    addEventListener("hashchange", () => {
      if (this.colour && app.state.game === this.game) this.give(this.colour, true);
    });
    this.game = app.state.game;
    this.entries = new Entries(app);
  }

  give(colour, covered = false) {
    scrollTo(0, 0);
    this.app.change(this, { colour, covered, entries: new Entries(this.app), chosen: null });
  }

  /** To the next in the round, and at last back to the phone's own player. */
  passOn() {
    const next = this.round?.shift() ?? null;
    if (!next) this.round = null;
    this.give(next, Boolean(next ?? this.app.seat));
  }
}

const holderOf = (app) => app.keep("tickets", () => new Holder(app));

export const goingRound = (app) => Boolean(holderOf(app).round);

export function Tickets(app) {
  if (app.state.phase === "finished") {
    const sheet = h("a.button", { href: "#" }, "See the score sheet");
    return h(".column", Card("Tickets", Hint("Every ticket has been counted."), sheet));
  }
  if (!app.joined) return h(".column", Card("Join to enter tickets", JoinForm(app)));
  const holder = holderOf(app);
  const player = app.player(holder.colour ?? app.seat?.colour);
  if (player && holder.covered) return h(".column", Cover(app, holder, player));
  const hand = player && new Hand(app, player.colour, holder.entries);
  return h(
    ".column",
    hand && HandCard(app, holder, hand, player),
    hand?.mine && app.seat.score && TrueScore(app.seat.score),
    holder.round ? null : [Whose(app, holder, player), StickerCard(app)],
  );
}

function Whose(app, holder, player) {
  const { players } = app.state;
  const Pick = (one) => {
    const own = one.colour === app.seat?.colour;
    const pick = () => one !== player && holder.give(own ? null : one.colour, own);
    return PlayerButton(one, pick, { "aria-pressed": one === player });
  };
  const phoneless = players.map(({ colour }) => colour).filter((colour) => !seatOf(app, colour));
  const start = () => {
    holder.round = phoneless;
    holder.passOn();
  };
  return Card(
    "Whose tickets?",
    Hint("Enter them now or at the end. They stay secret until the game is scored."),
    h(".row", players.map(Pick)),
    Button("Pass this phone round", start, {
      class: !player && "primary",
      disabled: phoneless.length === 0,
    }),
  );
}

function Cover(app, holder, { colour, name }) {
  const stop = () => {
    holder.round = null;
    holder.passOn();
  };
  return h(
    "section.card.stack.cover",
    { key: `cover-${colour}` },
    Badge(colour),
    h("h2", holder.colour ? "Pass the phone to " : "Give the phone back to ", h("bdi", name)),
    Hint("Everyone else, look away."),
    Button(`I am ${name}`, () => app.change(holder, { covered: false }), PRIMARY),
    holder.round && Button(`Skip ${name}`, () => holder.passOn()),
    holder.colour && Button("Stop passing", stop),
  );
}

function HandCard(app, holder, hand, player) {
  const { tickets, mine } = hand;
  const hinted = tickets.filter(({ hint }) => hint);
  const shown = hinted.find((card) => identity(card) === holder.chosen) ?? hinted[0];
  const Held = (card) =>
    h(
      "li.ticket",
      { key: identity(card), class: card === shown && "chosen" },
      card.hint
        ? Button(Face(card, Standing(card.hint)), () => show(card), {
            class: "face",
            "aria-pressed": card === shown,
          })
        : Face(card),
      RemoveButton(card, () => hand.release(card)),
    );
  const show = (card) => {
    app.change(holder, { chosen: identity(card) });
    document.querySelector(".map.private")?.scrollIntoView({ block: "nearest" });
  };
  return Card(
    mine ? "Your tickets" : `${player.name}’s tickets`,
    shown && TicketMap(app, shown),
    !shown && Hint(mine ? "Only this phone shows them." : "Only those you enter now are shown."),
    tickets.length > 0 && h("ul.stack", tickets.map(Held)),
    !seatOf(app, player.colour) && Hidden(app, hand),
    Button("Add tickets…", () => openDeck(app, hand, player), PRIMARY),
    mine ? Ready(app) : Guest(app, holder, player),
  );
}

export function Ready(app) {
  const ready = Boolean(seatOf(app, app.seat.colour)?.ready);
  const toggle = () => app.send("/api/seat/ready", { ready: !ready });
  return Button(`${ready ? "✓ " : ""}My tickets are all in`, toggle, { "aria-pressed": ready });
}

function Guest(app, holder, player) {
  const maySit = !app.seat && !holder.round;
  return [
    Button("Hide them and pass the phone on", () => holder.passOn()),
    maySit && Button(`I am ${player.name}: take this seat`, () => takeSeat(app, player)),
  ];
}
