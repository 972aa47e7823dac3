// The tracer's step for tickets: the form that types them, and those typed so far.
import { h } from "../lib/dom.js";
import { kept } from "../lib/kept.js";
import { tr, trn } from "../lib/language.js";
import { unfinished } from "../lib/stored.js";
import { Button, Card, Hint } from "../shell/widgets.js";
import { addressOf } from "./address.js";
import { sameEnds } from "./drafts.js";
import { same } from "./edits.js";
import { tracings } from "./fetched.js";
import { Tick, pointedAt } from "./form-parts.js";
import { NextStep } from "./steps.js";
import { PILES, TicketForm, blankEntry, cityName, filledIn, keepFocus, oddity, ticketName } from "./ticket-form.js";

/** @type {(session: Tracing) => ReturnType<typeof unfinished<TypedTicket>>} */
const halfTyped = (session) => unfinished(`ticket-1-${session.id}`);

const entryOf = kept((/** @type {Tracing} */ session) => halfTyped(session).read(session.id) ?? blankEntry(""));

/** @type {TraceScreen} */
export function Tickets(app, session, target) {
  const { tickets, based_on: base, cities } = session.draft;
  if (tickets === null) {
    return tracings(app).view(({ maps }) => Shipped(session, maps.find(({ id }) => id === base)));
  }
  if (tickets.length === 0 && cities.filter(({ name }) => name.trim()).length < 2) {
    const back = h("a.button.primary", { href: addressOf(session.id, "cities") }, tr("Cities"));
    return h(".column", Card(null, h("p", tr("Tickets join cities, so name those first.")), back));
  }
  return h(
    ".form-columns",
    h(".stack.ticket-entry", { mount: target ? undefined : startTyping }, Entry(session, tickets), Onward(session)),
    Typed(app, session, tickets, target),
  );
}

/** Points out what is still in the form. @type {(session: Tracing) => Api.TracingFinding[]} */
export function unaddedTicket(session) {
  const { a, b } = entryOf(session);
  if (!session.draft.tickets || !(a + b).trim()) return [];
  const ticket = [a, b].map((name) => name.trim() || "?").join("–");
  return [{ text: tr("The ticket {ticket} was typed, but not added.", { ticket }), place: { kind: "tickets" } }];
}

/** Adds the ticket, and empties the form. @param {Tracing} session @param {Api.DraftTicket} ticket */
function add(session, ticket) {
  session.change((draft) => draft.tickets?.push(ticket));
  updateEntry(session, blankEntry(ticket.deck));
}

/** @param {Tracing} session @param {Partial<TypedTicket>} values */
function updateEntry(session, values) {
  halfTyped(session).write(session.id, Object.assign(entryOf(session), values));
  redraw(session.app);
}

/** The link to the rules, which first adds a ticket that is filled in. @param {Tracing} session */
function Onward(session) {
  const onclick = () => {
    const ticket = filledIn(session.draft, entryOf(session));
    if (ticket && !session.draft.tickets?.some((other) => sameEnds(other, ticket))) add(session, ticket);
  };
  return h(".stack", { onclick }, NextStep(session, "rules", ""));
}

/** @param {HTMLElement} entry */
const startTyping = (entry) => queueMicrotask(() => entry.querySelector("input")?.focus({ preventScroll: true }));

/** @param {Tracing} session @param {Api.TraceableMap | undefined} map */
function Shipped(session, map) {
  const tickets = map?.tickets ?? [];
  /** @param {Api.KeptTicket} ticket */
  const One = ({ a, b, points }) => h("li", h(".form-row", `${a}–${b}`, h("b", points)));
  return h(
    ".form-columns",
    h(
      ".stack",
      Card(
        tr("Tickets"),
        h("p", tr("This map comes with tickets, so there is nothing to type.")),
        map?.stand_in_tickets &&
          h("p.caution", tr("They are not the box’s own, so players will have to type each ticket’s points.")),
        Button(tr("Type my box’s tickets instead"), () => session.change((draft) => (draft.tickets = []))),
      ),
      NextStep(session, "rules", ""),
    ),
    Card(trn("{n} ticket", "{n} tickets", tickets.length), h("ul.form-rows.plain", tickets.map(One))),
  );
}

/** @param {Tracing} session @param {Api.DraftTicket[]} tickets */
function Entry(session, tickets) {
  const entry = entryOf(session);
  // Undo, or another tab, may have changed whether there are piles.
  if (tickets.length > 0) entry.deck = tickets.some(({ deck }) => deck) ? entry.deck || "short" : "";
  /** @param {Partial<TypedTicket>} values */
  const update = (values) => updateEntry(session, values);
  /** @param {Api.DraftTicket} ticket */
  const take = (ticket) => add(session, ticket);
  /** @param {boolean} piled */
  const setPiles = (piled) => {
    const deck = piled ? "short" : "";
    session.change((draft) => draft.tickets?.forEach((ticket) => (ticket.deck = deck)));
    update({ deck });
  };
  return Card(
    tr("Add a ticket"),
    TicketForm(
      { draft: session.draft, entry, others: tickets, suggests: true, update, take },
      h("button.primary", { onmousedown: keepFocus }, tr("Add")),
    ),
    Tick(tr("The box has long and short tickets"), Boolean(entry.deck), setPiles, tr("This matters only if the companion deals the cards.")),
  );
}

/**
 * Redraws as soon as the present event is over. A field can lose or gain the focus in the middle of
 * a redraw, which must not begin another.
 * @param {Pick<Phone, "render">} app
 */
const redraw = (app) => queueMicrotask(() => app.render({ now: true }));

/** @param {Phone} app @param {Tracing} session @param {Api.DraftTicket[]} tickets @param {string} [target] */
function Typed(app, session, tickets, target) {
  const { draft } = session;
  /** @param {Api.DraftTicket} ticket @param {number} index */
  function One(ticket, index) {
    const twice = tickets.some((other) => other !== ticket && sameEnds(other, ticket));
    const odd = twice ? tr("It is in the list twice.") : oddity(draft, ticket);
    const label = [
      h("span", ticketName(draft, ticket), " ", odd && h("small.odd", odd)),
      ticket.deck && h("small", PILES[ticket.deck] ?? ticket.deck, " "),
      h("b", ticket.points),
    ];
    const row = Button(label, () => edit(app, session, ticket), { class: "form-row" });
    return h("li", { key: index, ...pointedAt(target === `${index}`) }, row);
  }
  return Card(
    trn("{n} ticket", "{n} tickets", tickets.length),
    Hint(tickets.length > 0 ? tr("Touch one to change or delete it.") : tr("With none, players type each ticket’s points as they play.")),
    // The latest comes first, next to the form.
    h("ul.form-rows.typed-tickets", tickets.map(One).reverse()),
    draft.based_on &&
      Button(tr("Use the map’s tickets again"), () => session.change((next) => (next.tickets = null)), { class: "quiet" }),
  );
}

/** @param {Phone} app @param {Tracing} session @param {Api.DraftTicket} ticket */
function edit(app, session, ticket) {
  const [a, b] = [ticket.a, ticket.b].map((id) => cityName(session.draft, id));
  /** @type {TypedTicket} */
  const entry = { ...blankEntry(ticket.deck), a, b, points: `${ticket.points}`, field: "points" };
  // It is found by what it says: another tab may have moved it in the list.
  const placeIn = (/** @type {Api.DraftTicket[]} */ tickets) => tickets.findIndex((other) => same(other, ticket));
  /** @param {...Api.DraftTicket} successor */
  const take = (...successor) => {
    session.change(({ tickets }) => {
      const place = placeIn(tickets ?? []);
      if (place < 0) tickets?.push(...successor);
      else tickets?.splice(place, 1, ...successor);
    });
    app.close();
  };
  /** @param {Partial<TypedTicket>} values */
  const update = (values) => {
    Object.assign(entry, values);
    redraw(app);
  };
  const view = () => {
    const tickets = session.draft.tickets ?? [];
    const others = tickets.filter((_, index) => index !== placeIn(tickets));
    return TicketForm(
      { draft: session.draft, entry, others, suggests: false, update, take },
      Button(tr("Delete"), () => take()),
      h("button.primary", tr("Save")),
    );
  };
  app.open(ticketName(session.draft, ticket), view, { outlastsGame: true });
}
