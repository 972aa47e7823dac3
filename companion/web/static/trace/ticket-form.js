// Types one ticket: two cities by their first letters, then its points. Enter moves on.
import { narrowed } from "../games/ticket-to-ride/search.js";
import { cityCalled } from "../games/ticket-to-ride/spellings.js";
import { h } from "../lib/dom.js";
import { tr, trc, trn } from "../lib/language.js";
import { Button, Field, Form } from "../shell/widgets.js";
import { shortestWay } from "./distances.js";
import { cityOf, sameEnds } from "./drafts.js";
import { wholeNumber } from "./form-parts.js";

// Printed tickets are worth their shortest way, give or take this much.
const USUAL_STRAY = 2;
const MOST_OFFERED = 6;

/** @type {Dict<string>} */
export const PILES = { short: trc("pile of tickets", "Short"), long: trc("pile of tickets", "Long") };

/** @type {(deck: string) => TypedTicket} */
export const blankEntry = (deck) => ({ a: "", b: "", points: "", deck, field: "a", marked: 0, problem: "" });

/** @param {Api.Draft} draft @param {number} id */
export const cityName = (draft, id) => cityOf(draft, id)?.name ?? "";

/** @param {Api.Draft} draft @param {Ends} ticket */
export const ticketName = (draft, { a, b }) => [a, b].map((id) => cityName(draft, id) || "?").join("–");

/** Says what is odd about a ticket's way or its points, if anything. @param {Api.Draft} draft @param {Omit<Api.DraftTicket, "deck">} ticket */
export function oddity(draft, { a, b, points }) {
  const way = shortestWay(draft, a, b);
  if (way === undefined) return tr("No tracks join these two. Is a route missing?");
  if (!points || Math.abs(points - way) <= USUAL_STRAY) return null;
  return trn(
    "The shortest way takes {n} train. Check the card, and the routes.",
    "The shortest way takes {n} trains. Check the card, and the routes.",
    way,
  );
}

/** The cities that these letters may mean, the likeliest first. @param {Api.Draft} draft @param {string} text */
function meant({ cities }, text) {
  if (!text.trim()) return [];
  const named = cities.filter(({ name }) => name.trim()).sort((a, b) => a.name.localeCompare(b.name));
  const whole = named.find(({ name }) => name === text)?.name ?? cityCalled(named, text);
  const exact = named.filter(({ name }) => name === whole);
  return [...new Set([...exact, ...narrowed(named, ({ name }) => [name], text)])];
}

/** The one city that is meant, if there is no doubt. @param {Api.Draft} draft @param {string} text */
function settled(draft, text) {
  const [first, second] = meant(draft, text);
  const isNamed = first?.name === text || first?.name === cityCalled(draft.cities, text);
  return first && (!second || isNamed) ? first : null;
}

/** @param {Api.Draft} draft @param {TypedTicket} entry */
function endsOf(draft, entry) {
  const [a, b] = [entry.a, entry.b].map((text) => settled(draft, text));
  return a && b && a !== b ? { a: a.id, b: b.id } : null;
}

/** The ticket that has been typed, if nothing is missing. @param {Api.Draft} draft @param {TypedTicket} entry */
export function filledIn(draft, entry) {
  const [ends, points] = [endsOf(draft, entry), wholeNumber(entry.points)];
  return ends && points ? { ...ends, points, deck: entry.deck } : null;
}

/** @param {TicketTyping} typing @param {...View} buttons */
export function TicketForm(typing, ...buttons) {
  const { draft, entry, update } = typing;
  /** @type {Props<HTMLInputElement>} */
  const points = {
    name: "points",
    value: entry.points,
    inputmode: "numeric",
    enterkeyhint: "next",
    autocomplete: "off",
    maxlength: 3,
    oninput: ({ target }) => update({ points: target.value, problem: "" }),
    onfocus({ target }) {
      const ends = endsOf(draft, entry);
      const way = ends && shortestWay(draft, ends.a, ends.b);
      update({ field: "points", points: entry.points || `${way ?? ""}` });
      // So that typing replaces the suggestion.
      target.value = entry.points;
      target.select();
    },
  };
  /** @param {[string, string]} pile */
  const Pile = ([deck, title]) =>
    Button(title, () => update({ deck }), { "aria-pressed": entry.deck === deck, onmousedown: keepFocus });
  return Form(
    (_, form) => submit(typing, form),
    h(
      ".ticket-fields",
      CityField(typing, "a", trc("ticket’s first city", "From")),
      CityField(typing, "b", trc("ticket’s second city", "To")),
      Field(tr("Points"), points),
    ),
    h(".ticket-help", { "aria-live": "polite" }, Help(typing)),
    entry.deck && h(".row", { role: "group", "aria-label": tr("Pile") }, Object.entries(PILES).map(Pile)),
    h(".row", buttons),
  );
}

/** A tablet's keyboard stays up only while the focus stays in a field. @param {Event} event */
export const keepFocus = (event) => event.preventDefault();

/** @param {HTMLFormElement | null} form @param {TypedTicket["field"]} field */
function focusOn(form, field) {
  const input = form?.elements.namedItem(field);
  if (input instanceof HTMLInputElement) input.focus();
}

/** @param {TicketTyping} typing @param {"a" | "b"} end @param {string} name @param {HTMLFormElement | null} form */
function pick({ update }, end, name, form) {
  update({ [end]: name, marked: 0, problem: "" });
  focusOn(form, end === "a" ? "b" : "points");
}

/** @param {TicketTyping} typing @param {"a" | "b"} end @param {string} label */
function CityField(typing, end, label) {
  const { draft, entry, update, suggests } = typing;
  return Field(label, {
    name: end,
    value: entry[end],
    autocomplete: "off",
    autocorrect: "off",
    spellcheck: "false",
    enterkeyhint: "next",
    onfocus: () => update({ field: end, marked: 0 }),
    // Points that were suggested for other cities must not stay behind.
    oninput: ({ target }) => update({ [end]: target.value, marked: 0, problem: "", ...(suggests && { points: "" }) }),
    /** @param {KeyboardEvent & { target: HTMLInputElement }} event */
    onkeydown(event) {
      if (event.isComposing) return;
      const offered = meant(draft, entry[end]).slice(0, MOST_OFFERED);
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      const onward = event.key === "Enter" || (event.key === "Tab" && !event.shiftKey);
      if (event.key === "Enter" || (offered.length > 0 && (step || onward))) event.preventDefault();
      if (offered.length === 0) return;
      if (step) update({ marked: (entry.marked + step + offered.length) % offered.length });
      if (onward) pick(typing, end, (offered[entry.marked] ?? offered[0]).name, event.target.form);
    },
  });
}

/** @param {TicketTyping} typing */
function Help(typing) {
  const { draft, entry } = typing;
  const { field, problem } = entry;
  if (problem) return h("p.refusal", problem);
  if (field !== "points") return Completions(typing, field);
  const ends = endsOf(draft, entry);
  if (!ends) return null;
  const caution = repeated(typing, ends) ?? oddity(draft, { ...ends, points: Number(entry.points) });
  if (caution) return h("p.caution", caution);
  const way = shortestWay(draft, ends.a, ends.b) ?? 0;
  return h(
    "p.hint",
    trn(
      "The shortest way takes {n} train. Type the card’s points if they differ.",
      "The shortest way takes {n} trains. Type the card’s points if they differ.",
      way,
    ),
  );
}

/** @param {TicketTyping} typing @param {"a" | "b"} end */
function Completions(typing, end) {
  const { draft, entry } = typing;
  if (!entry[end].trim()) {
    const last = typing.suggests && end === "a" && typing.others.at(-1);
    // On a phone, the keyboard hides the list.
    if (last) return h("p.form-done", `✓ ${ticketName(draft, last)} · ${last.points}`);
    return h("p.hint", tr("Type a city’s first letters. Enter takes the marked one."));
  }
  /** @param {Api.DraftCity} city @param {number} place */
  const One = ({ id, name }, place) =>
    h(
      "button",
      {
        key: id,
        type: "button",
        tabindex: -1,
        "aria-pressed": place === entry.marked,
        onmousedown: keepFocus,
        onclick: (/** @type {{ target: HTMLButtonElement }} */ { target }) => pick(typing, end, name, target.form),
      },
      name,
    );
  const offered = meant(draft, entry[end]).slice(0, MOST_OFFERED);
  return offered.length > 0 ? offered.map(One) : h("p.caution", tr("Nothing goes by that name."));
}

/** @param {TicketTyping} typing @param {Ends} ends */
function repeated({ draft, others }, ends) {
  const twin = others.find((other) => sameEnds(other, ends));
  if (!twin) return null;
  const values = { ticket: ticketName(draft, twin) };
  return trn("{ticket} is in the list already, for {n} point.", "{ticket} is in the list already, for {n} points.", twin.points, values);
}

/** @param {TicketTyping} typing @param {HTMLFormElement} form */
function submit(typing, form) {
  const { draft, entry, update } = typing;
  /** @param {TypedTicket["field"]} field @param {string} problem */
  const refuse = (field, problem) => {
    focusOn(form, field);
    update({ problem });
  };
  const open = /** @type {const} */ (["a", "b"]).find((end) => !settled(draft, entry[end]));
  // The field then offers the cities that it may mean.
  if (open) return refuse(open, "");
  const ends = endsOf(draft, entry);
  if (!ends) return refuse("b", tr("A ticket needs two different cities."));
  const twin = repeated(typing, ends);
  if (twin) {
    if (typing.suggests) update(blankEntry(entry.deck));
    return refuse("a", twin);
  }
  const ticket = filledIn(draft, entry);
  if (!ticket) return refuse("points", entry.points ? tr("Type the points as a whole number, from 1.") : "");
  typing.take(ticket);
  focusOn(form, "a");
}
