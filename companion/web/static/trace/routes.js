// The step in which routes are drawn, checked and put right.
import { h } from "../lib/dom.js";
import { kept } from "../lib/kept.js";
import { tr, trc, trn } from "../lib/language.js";
import { colourName } from "../lib/names.js";
import { Button, Form, Hint } from "../shell/widgets.js";
import { addressOf } from "./address.js";
import { cityName, cityOf, routeName, routeOf, routesOf } from "./drafts.js";
import { distance, pointOf } from "./geometry.js";
import { Icon } from "./icons.js";
import { NeedsPhoto } from "./photo.js";
import { Route } from "./route-panel.js";
import { RouteTool } from "./route-tool.js";
import { Close, FoldedList, Workbench } from "./workbench.js";

const HINTS = {
  draw: tr("Drag from city to city along a route. Drag anywhere else to move the photo."),
  move: tr("Drag a space or a city into place. Drag anywhere else to move the photo."),
};

const toolOf = kept((/** @type {Tracing} */ session) => new RouteTool(session));

/** @type {TraceScreen} */
export function Routes(app, session, target) {
  if (!session.saved.picture) return NeedsPhoto(session);
  const tool = toolOf(session);
  const { editor } = tool;
  if (editor.tool !== tool) editor.survey.remind();
  editor.use(tool);
  const wanted = session.draft.tracks.find(({ id }) => id === Number(target));
  if (wanted) {
    editor.selected = { kind: "route", a: wanted.a, b: wanted.b, track: wanted.id };
    tool.frame(wanted);
    history.replaceState(null, "", addressOf(session.id, "routes"));
  }
  /** @param {Editor["mode"]} mode @param {string} label */
  const Mode = (mode, label) =>
    Button([Icon(mode), label], () => app.change(editor, { mode }), {
      "aria-pressed": editor.mode === mode,
    });
  const modes = h(
    ".trace-modes",
    { role: "group", "aria-label": tr("What a drag does") },
    Mode("draw", trc("a line", "Draw")),
    Mode("move", trc("by dragging", "Move")),
  );
  const panel = Selection(tool);
  if (!panel) editor.selected = null;
  const { route } = tool;
  const unsure = Boolean(
    route && !route.again && !route.waiting.length && route.tracks.some(({ sure }) => !sure),
  );
  return Workbench(editor, {
    hint: HINTS[editor.mode],
    modes,
    key: route ? `${route.a + route.b}` : editor.selected?.kind,
    panel: panel ?? AllRoutes(tool),
    asking: unsure && { question: tr("Does this match the board?"), agree: () => tool.accept() },
    next: "tickets",
  });
}

/** Nothing if what was selected has gone. @param {RouteTool} tool */
function Selection(tool) {
  const { route, editor, session } = tool;
  const { selected } = editor;
  if (route) return Route(tool, route);
  if (selected?.kind === "gap") {
    const row = selected.row.filter((space) => editor.survey.loose.spaces.includes(space));
    return row.length ? Gap(editor, row) : null;
  }
  const city = selected?.kind === "start" && cityOf(session.draft, selected.a);
  return city ? Start(tool, city, selected.line) : null;
}

/** @param {Editor} editor @param {MmSpace[]} row */
function Gap(editor, row) {
  function dismiss() {
    editor.survey.dismiss(row);
    if (editor.walking) editor.walk();
    else editor.select(null);
  }
  const draw = () => editor.session.app.change(editor, { mode: "draw" });
  return [
    h(".card-head", h("h2", tr("A forgotten route?")), Close(editor)),
    h(
      "p",
      trn(
        "No route covers this printed space.",
        "No route covers these {n} printed spaces.",
        row.length,
      ),
    ),
    h(
      ".row",
      editor.mode !== "draw" && Button(tr("Draw it"), draw),
      Button(tr("No route is here"), dismiss),
    ),
    Hint(tr("Draw its route. If that is drawn already, touch it to put it right, or move its spaces.")),
  ];
}

/**
 * A route that has only its first city.
 * @param {RouteTool} tool @param {Api.DraftCity} from @param {Mm[]} [line]
 */
function Start(tool, from, line) {
  const head = h(
    ".card-head",
    h("h2", tr("From {city}", { city: cityName(from) })),
    Close(tool.editor),
  );
  if (!line) return [head, h("p", tr("Now touch the city at the other end."))];
  const away = (/** @type {Api.DraftCity} */ city) => distance(pointOf(city), line[line.length - 1]);
  const countries = tool.session.draft.cities.filter(({ country }) => country && !from.country);
  /** @param {Api.DraftCity} to */
  const Country = (to) => Button(cityName(to), () => tool.join(from, to, line), { key: to.id });
  return [
    head,
    h(
      "p.caution",
      countries.length
        ? tr("Which country does this line lead to?")
        : tr("This line ends at no city, so nothing was added."),
    ),
    h(".row", countries.sort((a, b) => away(a) - away(b)).map(Country)),
    Hint(tr("If a city or a country is missing, add it under Cities.")),
  ];
}

/** @param {RouteTool} tool */
function AllRoutes(tool) {
  const { draft } = tool.session;
  const bare = tool.editor.survey.loose.spaces.length;
  const rows = routesOf(draft).map((first) => {
    const tracks = routeOf(draft, first);
    const kinds = tracks.map(({ spaces, colour }) =>
      tr("{length} {colour}", { length: spaces.length, colour: colourName(colour) }),
    );
    return {
      id: first.id,
      name: routeName(draft, first),
      note: [...kinds, ...(tracks.every(({ sure }) => sure) ? [] : [tr("To check")])].join(" · "),
      choose() {
        tool.frame(first);
        tool.choose(first);
      },
    };
  });
  return [
    h("h2", trn("{n} route", "{n} routes", rows.length)),
    draft.cities.length < 2 && h("p.caution", tr("Routes run between cities, so add those first.")),
    rows.length > 0 && Hint(tr("Touch a route to change it.")),
    bare > 0 &&
      Hint(
        trn(
          "A pink dot marks {n} printed space that no route covers yet.",
          "Pink dots mark {n} printed spaces that no route covers yet.",
          bare,
        ),
      ),
    FoldedList(tr("List of routes"), rows),
    draft.cities.length > 1 && ByName(tool),
  ];
}

/** @param {RouteTool} tool */
function ByName(tool) {
  const { draft } = tool.session;
  const cities = [...draft.cities].sort((a, b) => a.name.localeCompare(b.name));
  /** @param {string} name @param {string} label */
  const End = (name, label) =>
    h(
      "label.field",
      h("span", label),
      h(
        "select",
        { name, required: true },
        h("option", { value: "" }),
        cities.map((city) => h("option", { key: city.id, value: city.id }, cityName(city))),
      ),
    );
  /** @type {Submit} */
  function add({ a, b }) {
    const [from, to] = [a, b].map((id) => cityOf(draft, Number(id)));
    if (!from || !to) return;
    tool.editor.viewport.frame([from, to].map(pointOf));
    tool.join(from, to);
  }
  return h(
    "details.trace-fold",
    h("summary", tr("Add a route by its cities’ names")),
    Form(add, End("a", tr("From")), End("b", tr("To")), h("button.primary", tr("Add the route"))),
  );
}
