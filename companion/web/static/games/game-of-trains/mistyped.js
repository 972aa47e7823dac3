// Choosing the card whose number was mistyped, and saying what it really is.
import { h, loadStyles } from "../../lib/dom.js";
import { tr } from "../../lib/language.js";
import { Button, Hint, Player, tint } from "../../shell/widgets.js";
import { arrivals } from "./arrivals.js";
import { Back, openWithHistory } from "./dialogs.js";
import { Keypad } from "./keypad.js";
import { workOut } from "./work-out.js";

await loadStyles(new URL("./mistyped.css", import.meta.url));

/**
 * Works out the correction for that `truth`, and offers to add another mistyped number to it.
 * @param {Trains} app @param {Truth} truth @param {Back} back
 */
export function rework(app, truth, back) {
  /** @type {Inquiry["addNumber"]} */
  const addNumber = (said, again) => openMistyped(app, undefined, said, again);
  return workOut(app, { truth, back, addNumber });
}

/**
 * Asks what a card really is, and adds that to the `truth` said so far.
 * @param {Trains} app @param {Arrival} arrival @param {Truth} truth @param {Back} back
 */
export function openRetype(app, { entry, card }, truth, back) {
  const keypad = new Keypad(app);
  const others = (truth.numbers ?? []).filter((said) => said.entry !== entry || said.card !== card);
  const again = () => openRetype(app, { entry, card }, truth, back);
  /** @param {number} really */
  const take = (really) =>
    rework(app, { ...truth, numbers: [...others, { entry, card, really }] }, again);
  app.open(tr("Correct a number"), () => [
    h("h3", tr("What is {card} really?", { card })),
    keypad.view({ take, back }),
    back && Back(back),
  ]);
}

/**
 * Asks which number is wrong. With a `colour`, it offers only that train's cards, past or present.
 * @param {Trains} app @param {string} [colour] @param {Truth} truth @param {Back} [back]
 */
export function openMistyped(app, colour, truth = {}, back = undefined) {
  const again = () => openMistyped(app, colour, truth, back);
  return openWithHistory(app, tr("Correct a number"), (lines) => {
    const { players, face_up: faceUp } = app.state;
    const all = lines.flatMap(arrivals);
    const latest = new Map(all.map((arrival) => [arrival.card, arrival]));
    /** @param {Driver["protections"]} cards */
    const arrived = (cards) => cards.flatMap((card) => (card && latest.get(card)) || []);
    const showing = arrived([...faceUp, ...players.flatMap((p) => [...p.cars, ...p.protections])]);
    /** @param {Arrival} arrival */
    const One = (arrival) => Button(arrival.card, () => openRetype(app, arrival, truth, again));
    /** @param {View} title @param {Arrival[]} cards */
    const Cards = (title, cards) =>
      cards.length > 0 && h(".numbers", title && h("small", title), cards.map(One));
    /** @param {Driver} player */
    const Row = (player) =>
      player.cars.length > 0 &&
      h(
        ".stack",
        { style: tint(player.colour) },
        Cards(Player(player), arrived(player.cars)),
        Cards(tr("Under a car"), arrived(player.protections)),
      );
    const gone = all.filter((a) => !showing.includes(a) && (!colour || a.colour === colour));
    gone.sort((a, b) => a.card - b.card || a.entry - b.entry);
    return [
      h("h3", tr("Which number is wrong?")),
      !all.length && Hint(tr("No card has been entered yet.")),
      players.filter((player) => !colour || player.colour === colour).map(Row),
      Cards(tr("Face up"), arrived(faceUp)),
      Cards(colour ? tr("Discarded from this train") : tr("Discarded"), gone),
      back && Back(back),
    ];
  });
}
