// The merchandise as it was laid out, to copy onto the board.
import { h } from "../../lib/dom.js";
import { kept } from "../../lib/kept.js";
import { count } from "../../lib/words.js";
import { Button, Hint } from "../../shell/widgets.js";
import { Banner } from "./banner.js";
import { openCityColours } from "./city-colours.js";
import { dialogMap, pieces, stackOf } from "./pieces.js";
import { isTally } from "./turns.js";

/** @type {RidePart<[string, number[]]>} */
export function Tokens(app, city, tokens) {
  const look = { "data-stack": stackOf(app, city)?.colour ?? "" };
  return h(
    "span.tokens",
    tokens.map((points) => h("b.token", look, points)),
  );
}

const setUp = kept(() => ({ done: false }));

/** @param {Ride} app */
export function SetUpPrompt(app) {
  const { options, history, phase } = app.state;
  const due = options.merchandise && phase === "playing" && !history.some(({ turn }) => turn);
  if (!due || setUp(app).done) return null;
  const show = Button("Show the layout", () => openLayout(app), { class: "primary" });
  return Banner("set-up", [h("p", "Lay out the merchandise."), show]);
}

/** @param {Ride} app */
export function LayoutButton(app) {
  if (isTally(app)) return null;
  return app.edition.passengers && Button("Merchandise at set-up…", () => openLayout(app));
}

/** @param {Ride} app */
function openLayout(app) {
  const merchandise = app.state.options.merchandise ?? {};
  const map = dialogMap(app);
  map.element.classList.add("whole");
  map.update({ pieces: pieces(app, { merchandise }) });
  /** @type {Map<string, string[]>} */
  const stacks = new Map();
  for (const [city, tokens] of Object.entries(merchandise)) {
    stacks.set(String(tokens), [...(stacks.get(String(tokens)) ?? []), city]);
  }
  /** @param {string[]} cities */
  const top = ([city]) => merchandise[city][0] ?? 0;
  const groups = [...stacks.values()].sort((a, b) => top(b) - top(a));
  /** @param {string[]} cities */
  const Group = (cities) =>
    h(
      "section.laid",
      h(
        ".card-head",
        Tokens(app, cities[0], merchandise[cities[0]]),
        Hint(count(cities.length, "stack")),
      ),
      h(
        "ul",
        cities.map((city) => h("li", city)),
      ),
    );
  const done = () => {
    setUp(app).done = true;
    app.close();
  };
  app.open("Merchandise at set-up", () => [
    groups.length ? Origin(app) : Hint("This game was entered without merchandise."),
    groups.map(Group),
    map.element,
    Button("It is on the board", done, { class: "primary start" }),
  ]);
}

/** @param {Ride} app */
function Origin(app) {
  const { passengers, city_colours } = app.edition;
  const how = "Stack each with its best token on top.";
  if (!passengers?.printed_layout) return Hint(`Dealt at random for this game. ${how}`);
  /** @param {View} label @param {Props} [look] */
  const Teach = (label, look) => app.joined && Button(label, () => openCityColours(app), look);
  if (Object.keys(city_colours).length) {
    return [Hint(`By the colours printed on your board. ${how}`), Teach("Correct the colours…")];
  }
  return h(
    ".caution.stack",
    h(
      "p",
      h("b", "This layout is random. "),
      "The printed rules go by each city’s colour on your board, and those are not entered yet.",
    ),
    Teach("Enter the colours, once…", { class: "gold" }),
  );
}
