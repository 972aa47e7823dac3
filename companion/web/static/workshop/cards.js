import { h } from "../lib/dom.js";
import { capital } from "../lib/words.js";
import { Button, Card, Hint, Player } from "../shell/widgets.js";

/** @param {OpenWorkshop} workshop */
export function CardList(workshop) {
  const { reader, colours } = workshop.state;
  if (!reader) return Card("Player cards", Hint("The config has no [reader], so there are no cards."));
  return Card(
    "Player cards",
    Hint("Any plain NFC card or sticker will do. Replacing a card stops the old one from working."),
    h("ul.stack", colours.map((colour) => Row(workshop, colour))),
  );
}

/** @param {OpenWorkshop} workshop @param {string} colour */
function Row(workshop, colour) {
  const name = capital(colour);
  const has = workshop.state.players.includes(colour);
  /** @type {(label: string, path: PostPath, look: string | false) => View} */
  const Change = (label, path, look) =>
    Button(label, () => workshop.submit(path, { value: colour }), {
      class: look,
      "aria-label": `${label} ${name}’s card`,
    });
  return h(
    "li.player-card",
    { key: colour },
    h("div", Player({ colour, name }), h("small", has ? "Has a card" : "No card yet")),
    workshop.state.enrolled.includes(colour) && Change("Forget", "/api/workshop/cards/forget", "quiet"),
    Change(has ? "Replace" : "Enrol", "/api/workshop/cards", !has && "primary"),
  );
}

/** @param {OpenWorkshop} workshop @param {Api.CaptureView} visit */
export function TapNow(workshop, { name, problem }) {
  return [
    Card(
      `Tap ${name} now`,
      Hint("Hold it to the reader. If it is lying there already, take it away for a second first."),
      problem && h("p.refusal", { role: "alert" }, problem),
      Button("Cancel", () => workshop.submit("/api/workshop/done")),
    ),
    workshop.standIn?.Cards(),
  ];
}
