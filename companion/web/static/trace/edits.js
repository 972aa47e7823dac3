// An edit is what differs between two drafts. It can be made again on a draft that another tab has
// changed meanwhile, and making it twice is the same as making it once.
import { routeOf } from "./drafts.js";

/** @type {(a: unknown, b: unknown) => boolean} */
export function same(a, b) {
  if (!a || !b || typeof a !== "object" || typeof b !== "object") return a === b;
  return Object.keys({ ...a, ...b }).every((key) => same(Reflect.get(a, key), Reflect.get(b, key)));
}

/** @type {(before: object, after: object) => FieldsEdit} */
function changedFields(before, after) {
  const set = Object.entries(after).filter(([key, value]) => !same(value, Reflect.get(before, key)));
  const unset = Object.keys(before).filter((key) => Reflect.get(after, key) === undefined);
  return { set: Object.fromEntries(set), unset };
}

/** @type {<T extends object>(thing: T, edit: FieldsEdit) => T} */
function withFields(thing, { set, unset }) {
  const edited = { ...thing, ...set };
  for (const key of unset) Reflect.deleteProperty(edited, key);
  return edited;
}

/** @type {<T extends { id: number }>(before: T[], after: T[]) => ListEdit<T>} */
function changedThings(before, after) {
  const [old, now] = [before, after].map((things) => new Map(things.map((one) => [one.id, one])));
  return {
    added: after.filter(({ id }) => !old.has(id)),
    removed: before.filter(({ id }) => !now.has(id)).map(({ id }) => id),
    changed: Object.fromEntries(
      after.flatMap((thing) => {
        const was = old.get(thing.id);
        return was && !same(was, thing) ? [[thing.id, changedFields(was, thing)]] : [];
      }),
    ),
  };
}

/** @type {<T extends { id: number }>(things: T[], edit: ListEdit<T>) => T[]} */
function withThings(things, { added, removed, changed }) {
  const known = new Set(things.map(({ id }) => id));
  return [...things, ...added.filter(({ id }) => !known.has(id))]
    .filter(({ id }) => !removed.includes(id))
    .map((thing) => (changed[thing.id] ? withFields(thing, changed[thing.id]) : thing));
}

/**
 * A route that two tabs have each begun is one route, and the first to be saved stands.
 * @type {(draft: Api.Draft, edit: DraftEdit) => Api.DraftTrack[]}
 */
function withTracks(draft, { tracks, begun = [] }) {
  const isLate = (/** @type {Api.DraftTrack} */ track) =>
    begun.includes(track.id) && routeOf(draft, track).some(({ id }) => !begun.includes(id));
  return withThings(draft.tracks, { ...tracks, added: tracks.added.filter((track) => !isLate(track)) });
}

/** @param {Api.DraftTicket} ticket */
const ticketKey = ({ a, b, points, deck }) => JSON.stringify([a, b, points, deck]);

/**
 * Tickets have no ids, so they are merged by how many there are of each.
 * @type {(tickets: DraftTickets, edit: { before: DraftTickets, after: DraftTickets }) => DraftTickets}
 */
function withTickets(tickets, { before, after }) {
  if (!tickets || !after || same(tickets, before)) return after;
  const [old, mine] = [before ?? [], after].map((list) => list.map(ticketKey));
  /** @type {(keys: string[], key: string) => number} */
  const count = (keys, key) => keys.filter((other) => other === key).length;
  const touched = (/** @type {Api.DraftTicket} */ ticket) =>
    count(old, ticketKey(ticket)) !== count(mine, ticketKey(ticket));
  return [...tickets.filter((ticket) => !touched(ticket)), ...after.filter(touched)];
}

/** @type {(before: Api.Draft, after: Api.Draft) => DraftEdit} */
export function editBetween(before, after) {
  const parts = { cities: 0, tracks: 0, tickets: 0, rules: 0 };
  const tracks = changedThings(before.tracks, after.tracks);
  return {
    fields: changedFields({ ...before, ...parts }, { ...after, ...parts }),
    rules: changedFields(before.rules, after.rules),
    cities: changedThings(before.cities, after.cities),
    tracks,
    begun: tracks.added.filter((track) => !routeOf(before, track).length).map(({ id }) => id),
    tickets: same(before.tickets, after.tickets)
      ? null
      : { before: before.tickets, after: after.tickets },
  };
}

/** @type {(draft: Api.Draft, edit: DraftEdit) => Api.Draft} */
export const edited = (draft, edit) => ({
  ...withFields(draft, edit.fields),
  rules: withFields(draft.rules, edit.rules),
  cities: withThings(draft.cities, edit.cities),
  tracks: withTracks(draft, edit),
  tickets: edit.tickets ? withTickets(draft.tickets, edit.tickets) : draft.tickets,
});
