// What touches, drags and keys do among the routes.
import { tr } from "../lib/language.js";
import { routeDoubts } from "./doubts.js";
import {
  cityAt,
  cityName,
  cityOf,
  routeOf,
  sameEnds,
  settle,
  spaceNear,
  spacesFrom,
} from "./drafts.js";
import { editorOf } from "./editor.js";
import { centre, clamp, covers, distance, nearest, pointOf, spaceAt, thinned } from "./geometry.js";
import { changeSpace, dragCity, dragSpaces, handlesOf, onBoard, shifted, turnSpace } from "./moving.js";
import { freeLanes, lineOver } from "./suggestions.js";

// Millimetres: a city's dot is this wide however far the photo is zoomed in.
const DOT = 9;
// A shorter line is a slip of the finger.
const SHORTEST = 22;

/** @implements {Tool} */
export class RouteTool {
  /** The route whose tracks are made a tunnel or ferry one at a time. @type {Ends | null} */
  #apart = null;

  /** @param {Tracing} session */
  constructor(session) {
    this.session = session;
    this.editor = editorOf(session);
  }

  /** The selected route, with its tracks. It has none while its stroke waits. */
  get route() {
    const { selected, shown } = this.editor;
    if (selected?.kind !== "route") return null;
    const tracks = routeOf(shown, selected);
    /** @type {Api.DraftTrack | undefined} */
    const track =
      tracks.find(({ id }) => id === selected.track) ?? tracks.find(({ sure }) => !sure) ?? tracks[0];
    const waiting = this.session.strokes.waiting.filter((stroke) => sameEnds(stroke, selected));
    const index = Math.min(selected.space ?? 0, (track?.spaces.length ?? 0) - 1);
    return track || waiting.length ? { ...selected, tracks, track, index, waiting } : null;
  }

  get apart() {
    const { route } = this;
    return Boolean(route && this.#apart && sameEnds(route, this.#apart));
  }

  set apart(apart) {
    this.#apart = apart ? this.route : null;
  }

  /** The space that has the handles. */
  get space() {
    const { route } = this;
    return this.editor.mode === "move" ? route?.track?.spaces[route.index] : undefined;
  }

  focus() {
    const { selected } = this.editor;
    const points =
      selected?.kind === "gap" ? selected.row : this.space ? [this.space] : this.route?.track?.spaces;
    return points?.length ? centre(points) : undefined;
  }

  doubts() {
    return routeDoubts(this.session.draft, this.editor.survey.loose);
  }

  /** @returns {Scene} */
  scene() {
    const { route, space, editor } = this;
    const { selected, shown, ink } = editor;
    const ends = ink ? [ink.from, ink.to] : selected && "a" in selected ? [selected.a, route?.b] : [];
    const offered = route?.again ?? (selected?.kind === "start" && selected.line);
    return {
      looseSpaces: editor.survey.loose.spaces,
      tracks: shown.tracks.map((track) => ({ ...track, chosen: track.id === route?.track?.id })),
      queries: routeDoubts(shown, { dots: [], spaces: [] }).flatMap(({ track }) =>
        track ? [track.spaces] : [],
      ),
      framed: selected?.kind === "gap" ? selected.row : space ? [space] : [],
      lines: [
        ...this.session.strokes.waiting.map(({ line }) => ({ points: line, look: "waiting" })),
        ...(offered ? [{ points: offered, look: "offered" }] : []),
        ...(ink ? [{ points: ink.line, look: "ink" }] : []),
      ],
      cities: shown.cities.map((city) => ({
        ...city,
        chosen: ends.includes(city.id),
        doubtful: false,
        label: city.country || (ink && ends.includes(city.id)) ? cityName(city) : "",
      })),
      handles: space && handlesOf(space, editor.viewport.scale),
    };
  }

  /** @param {Mm} point @param {number} reach @returns {Drag | null} */
  grab(point, reach) {
    const { editor, route, space } = this;
    if (editor.mode === "draw") {
      const city = cityAt(this.session.draft, point, Math.max(reach, DOT));
      return city ? this.#stroke(city) : null;
    }
    const knobs = space ? handlesOf(space, editor.viewport.scale) : [];
    const knob = nearest(knobs, ({ at }) => distance(at, point), 20 / editor.viewport.scale);
    if (knob && route?.track) {
      const { track, index } = route;
      return knob.does === "turn"
        ? turnSpace(editor, track, index, point)
        : dragSpaces(editor, track, null, point);
    }
    // Less far than a touch reaches, or there would be nowhere left to drag the photo by.
    const { city, near } = this.#under(point, reach / 2);
    if (city) return dragCity(editor, city.id, point);
    return near
      ? dragSpaces(editor, near.track, near.index, point, () => this.choose(near.track, near.index))
      : null;
  }

  /** @param {Mm} point @param {number} reach */
  touch(point, reach) {
    const { editor } = this;
    const { selected } = editor;
    const { city, near } = this.#under(point, reach);
    const start = selected?.kind === "start" ? cityOf(this.session.draft, selected.a) : undefined;
    const end = start && cityAt(this.session.draft, point, Math.max(reach, DOT));
    const gap = this.doubts().find(({ row }) => row?.some((space) => covers(space, point)));
    editor.svg.focus({ preventScroll: true });
    if (start && end) this.join(start, end);
    else if (city && editor.mode === "draw") editor.select({ kind: "start", a: city.id });
    else if (gap?.row) editor.select({ kind: "gap", row: gap.row });
    else if (near) this.choose(near.track, near.index);
    else editor.select(null);
  }

  /** The city or the space at a point, whichever is nearer. @param {Mm} point @param {number} reach */
  #under(point, reach) {
    const { draft } = this.session;
    const [city, near] = [
      cityAt(draft, point, Math.max(reach, DOT)),
      spaceNear(draft, point, Math.max(reach, DOT / 2)),
    ];
    return city && (!near || distance(pointOf(city), point) - DOT / 2 < near.away)
      ? { city }
      : { near };
  }

  /** @param {Api.DraftCity} from @returns {Drag} */
  #stroke(from) {
    const { editor } = this;
    const line = [pointOf(from)];
    /** @param {Mm} point */
    function endAt(point) {
      const reach = clamp(30 / editor.viewport.scale, 1.5 * DOT, 3 * DOT);
      // A line that ends on a forgotten city's dot is not for the city next to it.
      const forgotten = editor.survey.loose.dots.map((dot) => distance(dot, point));
      return cityAt(editor.shown, point, Math.min(reach, ...forgotten));
    }
    const cancel = () => {
      editor.ink = null;
      editor.paint();
    };
    return {
      does: "draw",
      move(point) {
        line.push(onBoard(editor.shown, point));
        editor.ink = { from: from.id, to: endAt(point)?.id, line };
        editor.paint();
      },
      drop: (point) => {
        const to = endAt(point);
        cancel();
        editor.svg.focus({ preventScroll: true });
        if (to && to.id !== from.id) this.join(from, to, line);
        else
          editor.select({
            kind: "start",
            a: from.id,
            line: distance(point, line[0]) < SHORTEST ? undefined : line,
          });
      },
      cancel,
    };
  }

  /**
   * Asks for the route between two cities, unless it is there already.
   * @param {Api.DraftCity} from @param {Api.DraftCity} to @param {Mm[]} [drawn]
   */
  join(from, to, drawn = [pointOf(from), pointOf(to)]) {
    const { session, editor } = this;
    if (from.id === to.id) return editor.select(null);
    if (from.country && to.country) {
      return session.app.notices.show({
        kind: "refused",
        text: tr("A route cannot join two countries."),
      });
    }
    // The server follows a stroke towards a country, never from one.
    const [a, b] = from.country ? [to, from] : [from, to];
    const line = thinned(to.country ? drawn : [...drawn.slice(0, -1), pointOf(to)]);
    if (from.country) line.reverse();
    const ends = { a: a.id, b: b.id };
    const known = [...session.draft.tracks, ...session.strokes.waiting].some((other) =>
      sameEnds(other, ends),
    );
    if (!known) session.strokes.add({ ...ends, line, wish: "new" });
    editor.select({ kind: "route", ...ends, [known ? "again" : "drawn"]: line });
  }

  /** Takes up the line that was drawn over the selected route. @param {"anew" | "parallel"} how */
  useLine(how) {
    const { route, session } = this;
    if (!route?.again) return;
    const { a, b, again: line, track } = route;
    const length = track?.spaces.length || undefined;
    if (how === "parallel") session.strokes.add({ a, b, line, length, wish: "parallel" });
    else if (session.draft.based_on) session.strokes.add({ a, b, line, length, wish: "refit" });
    else session.strokes.add({ a, b, line, wish: "replace" });
    this.editor.select({ kind: "route", a, b, drawn: line });
  }

  /** The selected route's cities, with a country last. */
  #ends() {
    const { route, session } = this;
    const [a, b] = [route?.a, route?.b].map((id) => cityOf(session.draft, id ?? -1));
    return route?.track && a && b
      ? { ...route, track: route.track, from: a.country ? b : a, to: a.country ? a : b }
      : null;
  }

  /** Has the route suggested again with so many spaces. @param {number} length */
  setLength(length) {
    const ends = this.#ends();
    if (!ends || length === (ends.waiting.at(-1)?.length ?? ends.track.spaces.length)) return;
    const { from, to, track, drawn } = ends;
    // Two cities that were only touched say less of the way than the spaces do.
    const line = drawn && drawn.length > 2 ? drawn : lineOver(from, spacesFrom(track, from.id), to);
    this.session.strokes.add({ a: from.id, b: to.id, line, length, wish: "refit" });
    this.session.app.render();
  }

  addParallel() {
    const ends = this.#ends();
    if (!ends) return;
    const { from, to, tracks } = ends;
    const { spaces: printed } = this.editor.survey.loose;
    /** @param {MmSpace[]} lane */
    const bare = (lane) =>
      lane.filter((space) => !printed.some((other) => covers(other, space))).length;
    const lane = nearest(freeLanes(tracks, from.id, pointOf(from)), bare) ?? [];
    this.session.strokes.add({
      a: from.id,
      b: to.id,
      line: lineOver(from, lane, to),
      length: lane.length,
      wish: "parallel",
    });
    this.editor.select(
      { kind: "route", a: from.id, b: to.id, track: this.session.strokes.waiting.at(-1)?.id },
      this.editor.walking,
    );
  }

  /** @param {Api.DraftTrack} track @param {number} [space] */
  choose(track, space, walking = false) {
    const { route } = this;
    const drawn = route && sameEnds(route, track) ? route.drawn : undefined;
    this.editor.select(
      { kind: "route", a: track.a, b: track.b, track: track.id, space, drawn },
      walking,
    );
  }

  /** Brings a route into view, with its cities. @param {Api.DraftTrack} track */
  frame({ a, b, spaces }) {
    const cities = this.session.draft.cities.filter(
      ({ id, country }) => !country && (id === a || id === b),
    );
    this.editor.viewport.frame([...spaces, ...cities.map(pointOf)]);
  }

  /** @param {Doubt} doubt */
  visit({ track, row }) {
    if (track) {
      this.frame(track);
      this.choose(track, undefined, true);
    } else if (row) {
      this.editor.viewport.frame(row);
      this.editor.select({ kind: "gap", row }, true);
    }
  }

  /** Changes the selected track, or with `all` its whole route. @param {Partial<Api.DraftTrack>} values */
  set(values, all = false) {
    const { track, tracks = [] } = this.route ?? {};
    if (!track) return;
    // It stays the selected one, and unsure until the whole route has been agreed to.
    this.choose(track, this.route?.index, this.editor.walking);
    this.session.change((draft) => {
      for (const { id, sure } of all ? tracks : [track]) settle(draft.tracks, id, { sure, ...values });
    });
  }

  /** Tracks side by side are nearly always of one kind. @param {{ tunnel: boolean } | { ferry: number }} kind */
  setKind(kind) {
    this.set(kind, !this.apart);
  }

  accept() {
    const tracks = this.route?.tracks ?? [];
    this.session.change((draft) => tracks.forEach(({ id }) => settle(draft.tracks, id)));
    if (this.editor.walking) this.editor.walk();
    this.editor.keepFocus();
  }

  /** @param {(space: MmSpace) => MmSpace} change */
  changeSpace(change) {
    const { route } = this;
    if (!route?.track || !this.space) return false;
    const { track, index } = route;
    this.session.change((draft) => changeSpace(draft, track.id, index, change), {
      typing: `space ${track.id} ${index}`,
    });
    return true;
  }

  /** @param {Mm} by */
  nudge(by) {
    return this.changeSpace((space) =>
      spaceAt(onBoard(this.session.draft, shifted(space, [0, 0], by)), space[2]),
    );
  }

  /** Removes the selected track. */
  remove() {
    const gone = this.route?.track?.id;
    this.session.change((draft) => (draft.tracks = draft.tracks.filter(({ id }) => id !== gone)));
    this.editor.keepFocus();
  }
}
