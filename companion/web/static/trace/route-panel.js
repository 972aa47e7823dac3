// The selected route: its length, its tracks, and the selected track's colour and kind.
import { h } from "../lib/dom.js";
import { tr, trn } from "../lib/language.js";
import { colourName } from "../lib/names.js";
import { capital, listed } from "../lib/words.js";
import { COLOUR_SIGNS } from "../map/signs.js";
import { Button, Hint } from "../shell/widgets.js";
import { routeName } from "./drafts.js";
import { Tick } from "./form-parts.js";
import { spaceAt } from "./geometry.js";
import { Icon, Sign } from "./icons.js";
import { barePrint } from "./print.js";
import { Close } from "./workbench.js";

const TURN_DEGREES = 5;
// Translators: these are listed after “Unsure:”.
const DOUBTS = {
  length: tr("the length"),
  colour: tr("the colour"),
  parallel: tr("a parallel track"),
  tunnel: tr("whether it is a tunnel"),
  ferry: tr("a ferry’s locomotives"),
  trains: tr("whether trains hide its colour"),
};

/** @param {number} first @param {number} last */
const range = (first, last) => Array.from({ length: last - first + 1 }, (_, n) => first + n);

/** @param {string} colour */
const Swatch = (colour) =>
  h("span.trace-swatch", { "data-colour": colour }, Sign(COLOUR_SIGNS[colour] ?? ""));

/** @type {(title: View, look: string, ...choices: View[]) => View} */
const Choices = (title, look, ...choices) => h("fieldset", h("legend", title), h(`.${look}`, choices));

/** @param {RouteTool} tool @param {SelectedRoute} route */
export function Route(tool, route) {
  const { editor, session } = tool;
  const { track, tracks, waiting, again } = route;
  const head = h(".card-head", h("h2", routeName(session.draft, route)), Close(editor));
  if (again) return [head, Again(tool, tracks)];
  if (!track) return [head, Hint(tr("Finding its spaces…"))];
  const length = waiting.at(-1)?.length ?? track.spaces.length;
  /** @param {number} n */
  const Length = (n) => Button(`${n}`, () => tool.setLength(n), { "aria-pressed": n === length });
  /** @param {string} colour */
  function Colour(colour) {
    const name = capital(colourName(colour));
    const props = { "aria-pressed": colour === track?.colour, "aria-label": name, title: name };
    return Button(Swatch(colour), () => tool.set({ colour }), props);
  }
  return [
    h(".trace-about", head, barePrint(session, tracks), Unsure(tracks)),
    Menus(tool, length, track.colour),
    Choices(tr("Spaces"), "trace-nine", range(1, session.limits.track_length).map(Length)),
    Tracks(tool, route, track),
    Choices(
      tr("Colour: {colour}", { colour: colourName(track.colour) }),
      "trace-nine",
      session.limits.track_colours.map(Colour),
    ),
    Kind(tool, track),
    tracks.length > 1 &&
      Tick(tr("Change only this track’s kind"), tool.apart, (apart) =>
        session.app.change(tool, { apart }),
      ),
    editor.mode === "move" && Space(tool, track, route.index),
  ];
}

/**
 * The length and colour on one line, for a phone, which has no room for their buttons.
 * @param {RouteTool} tool @param {number} length @param {string} colour
 */
function Menus(tool, length, colour) {
  const { limits } = tool.session;
  return h(
    ".trace-menus",
    h(
      "select",
      { "aria-label": tr("Spaces"), value: `${length}`, onchange: ({ target }) => tool.setLength(Number(target.value)) },
      range(1, limits.track_length).map((n) => h("option", { value: n }, trn("{n} space", "{n} spaces", n))),
    ),
    h(
      "select",
      { "aria-label": tr("Colour"), value: colour, onchange: ({ target }) => tool.set({ colour: target.value }) },
      limits.track_colours.map((value) => h("option", { value }, capital(colourName(value)))),
    ),
  );
}

/** @param {Api.DraftTrack[]} tracks */
function Unsure(tracks) {
  const unsure = tracks.filter(({ sure }) => !sure);
  const doubts = [...new Set(unsure.flatMap((track) => track.doubts ?? []))];
  const words = doubts.length
    ? tr("Unsure: {things}.", { things: listed(doubts.map((doubt) => DOUBTS[doubt])) })
    : tr("Its spaces were not clearly seen.");
  return unsure.length > 0 && h("p.trace-unsure", words);
}

/** @param {RouteTool} tool @param {SelectedRoute} route @param {Api.DraftTrack} chosen */
function Tracks(tool, { tracks, waiting }, chosen) {
  /** @param {Api.DraftTrack} track */
  const Track = (track) =>
    Button(Swatch(track.colour), () => tool.choose(track, undefined, tool.editor.walking), {
      key: track.id,
      "aria-label": capital(colourName(track.colour)),
      "aria-pressed": track === chosen,
    });
  const [add, remove] = [
    tr("Add a parallel track"),
    tracks.length > 1 ? tr("Delete this track") : tr("Delete this route"),
  ];
  const full = tracks.length >= tool.session.limits.side_by_side || waiting.length > 0;
  return Choices(
    tracks.length > 1 ? tr("{number} tracks side by side", { number: tracks.length }) : tr("One track"),
    "trace-tracks",
    tracks.map(Track),
    Button(Icon("closer"), () => tool.addParallel(), { "aria-label": add, title: add, disabled: full }),
    Button(Icon("remove"), () => tool.remove(), { "aria-label": remove, title: remove }),
  );
}

/** @param {RouteTool} tool @param {Api.DraftTrack} track */
function Kind(tool, { tunnel, ferry, spaces }) {
  /** @param {number} n */
  const Locomotives = (n) => h("option", { value: n }, `${n}`);
  return h(
    ".trace-kind",
    Button([tunnel && "✓ ", tr("Tunnel")], () => tool.setKind({ tunnel: !tunnel }), {
      "aria-pressed": tunnel,
    }),
    h(
      "label.trace-ferry",
      h("span", tr("Ferry locomotives")),
      h(
        "select",
        { value: `${ferry}`, onchange: ({ target }) => tool.setKind({ ferry: Number(target.value) }) },
        range(0, Math.max(ferry, spaces.length)).map(Locomotives),
      ),
    ),
  );
}

/**
 * What the handles on the photo do, for a keyboard.
 * @param {RouteTool} tool @param {Api.DraftTrack} track @param {number} index
 */
function Space(tool, track, index) {
  /** @param {"turnBack" | "turn"} icon @param {string} label @param {number} by */
  const Turn = (icon, label, by) =>
    Button(Icon(icon), () => tool.changeSpace((space) => spaceAt(space, space[2] + by)), {
      "aria-label": label,
      title: label,
      "data-repeats": true,
    });
  return h(
    ".trace-kind",
    h(
      "select",
      {
        "aria-label": tr("The space to move or turn"),
        value: `${index}`,
        onchange: ({ target }) => tool.choose(track, Number(target.value), tool.editor.walking),
      },
      track.spaces.map((_, n) => h("option", { value: n }, tr("Space {number}", { number: n + 1 }))),
    ),
    Turn("turnBack", tr("Turn left"), -TURN_DEGREES),
    Turn("turn", tr("Turn right"), TURN_DEGREES),
  );
}

/** @param {RouteTool} tool @param {Api.DraftTrack[]} tracks */
function Again(tool, tracks) {
  const n = Math.max(1, tracks.length);
  const words = trn(
    "This route is drawn already, so nothing was added.",
    "This route is drawn already, with {n} tracks, so nothing was added.",
    n,
  );
  return [
    h("p.caution", { role: "alert" }, words),
    Button(tr("Use my new line instead"), () => tool.useLine("anew")),
    n < tool.session.limits.side_by_side &&
      Button(tr("Add it as a parallel track"), () => tool.useLine("parallel")),
  ];
}
