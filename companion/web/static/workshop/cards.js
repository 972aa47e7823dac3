import { h } from "../lib/dom.js";
import { capital } from "../lib/words.js";
import { askFirst } from "../shell/dialog.js";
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
  const enrol = () => workshop.submit("/api/workshop/cards", { value: colour });
  const forget = () =>
    askFirst(workshop, {
      title: `Forget ${name}’s card?`,
      text: "It stops working until it is enrolled again.",
      yes: "Forget it",
      proceed: () => workshop.submit("/api/workshop/cards/forget", { value: colour }),
    });
  /** @type {(label: string, action: () => unknown, look: string | false) => View} */
  const Change = (label, action, look) =>
    Button(label, action, { class: look, "aria-label": `${label} ${name}’s card` });
  return h(
    "li.player-card",
    { key: colour },
    h("div", Player({ colour, name }), h("small", has ? "Has a card" : "No card yet")),
    workshop.state.enrolled.includes(colour) && Change("Forget", forget, "quiet"),
    Change(has ? "Replace" : "Enrol", enrol, !has && "primary"),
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
