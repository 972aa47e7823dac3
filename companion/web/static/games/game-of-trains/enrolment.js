import { h } from "../../lib/dom.js";
import { tr } from "../../lib/language.js";
import { Enrolment } from "../../shell/enrolment.js";
import { Button, Hint } from "../../shell/widgets.js";

/** @param {DeckEnrolment} enrolment */
function Overview(enrolment) {
  const { deck, missing } = enrolment;
  /** @param {Api.StickerView} card */
  const One = (card) =>
    Button(card.value, () => enrolment.ask([card]), {
      "aria-pressed": card.enrolled,
      "aria-label": card.enrolled
        ? tr("Redo card {card}", { card: card.value })
        : tr("Enrol card {card}", { card: card.value }),
    });
  const all = () => enrolment.ask(missing);
  return [
    missing.length > 0 &&
      Button(tr("Enrol from card {card}", { card: missing[0].value }), all, { class: "primary" }),
    Hint(tr("Sort the deck first. To do or redo a single card, touch its number.")),
    h(".deck", deck.stickers.map(One)),
  ];
}

/** @param {Trains} app @param {(sticker: { value: string }) => string} uid */
export const enrol = (app, uid) =>
  new Enrolment(app, {
    title: tr("Card stickers"),
    noun: "card",
    noReader: tr("This table has no card reader, so cards come in by the keypad."),
    label: ({ value }) => value,
    uid,
    Overview,
  });
