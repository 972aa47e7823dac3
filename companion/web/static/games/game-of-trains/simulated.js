// What the virtual table adds: the reader and the strip.
import { get, sleep } from "../../lib/api.js";
import { h, patch } from "../../lib/dom.js";
import { tr } from "../../lib/language.js";
import { askForCode } from "../../shell/join.js";
import { Button, Card, Hint } from "../../shell/widgets.js";
import { openEnrolment, tapSimulated } from "./stickers.js";

const FRAME_MS = 100;

/**
 * Gamma-corrects an LED's value for the screen, where a dim one would otherwise look unlit.
 * @param {number} value
 */
const shade = (value) => Math.round(255 * (value / 255) ** (1 / 2.2));
/** @param {number[]} colour */
const Pixel = (colour) => h("i", { style: { background: `rgb(${colour.map(shade)})` } });

/** @param {Element} element */
async function followStrip(element) {
  do {
    // The header already says when the table cannot be reached.
    const strip = !document.hidden && (await get("/api/sim/leds").catch(() => null));
    if (strip) patch(element, strip.pixels.map(Pixel));
    await sleep(FRAME_MS);
  } while (element.isConnected);
}

/** @param {Trains} app */
export function SimPanel(app) {
  /** @param {Back} action */
  const withCode = (action) => () => (app.joined ? action() : askForCode(app));
  /** @param {number} card */
  const One = (card) =>
    Button(
      card,
      withCode(() => tapSimulated(app, `${card}`)),
      { "aria-label": tr("Tap card {card}", { card }) },
    );
  // Translators: the strip of LEDs.
  const title = tr("The strip");
  const strip = Card(title, h(".strip", { mount: followStrip, role: "img", "aria-label": title }));
  if (app.state.dealt) return strip;
  return [
    strip,
    Card(
      tr("The reader"),
      Hint(tr("Enrol the deck once. Then touch a number to tap that card’s sticker.")),
      Button(
        tr("Card stickers…"),
        withCode(() => openEnrolment(app)),
      ),
      h(".deck", Array.from({ length: app.edition.cards }, (_, place) => One(place + 1))),
    ),
  ];
}
