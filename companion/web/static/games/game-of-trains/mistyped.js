// Choosing the card whose number was mistyped, and saying what it really is.
import { h } from "../../lib/dom.js";
import { SINGLE_TOUCH } from "../../lib/steady.js";
import { Button, Hint, Player, tint } from "../../shell/widgets.js";
import { Back, openWithHistory } from "./dialogs.js";
import { Keypad } from "./keypad.js";
import { workOut } from "./work-out.js";

/** Each card that an entry took off the pile: {entry, colour, card}. */
function arrivals({ id: entry, action }) {
  const own = action.cars ?? (action.do === "replace" ? [action.card] : []);
  const refills = Object.entries(action.refills ?? {});
  const cards = [...own.map((card) => [action.player, card]), ...refills];
  return cards.map(([colour, card]) => ({ entry, colour, card }));
}

/** Works out the correction for that `truth`, and offers to add another mistyped number to it. */
export function rework(app, truth, back) {
  return workOut(app, truth, back, (said, again) => openMistyped(app, null, said, again));
}

/** `truth` is what has been said so far, and `back()` returns to where this was asked for. */
export function openRetype(app, { entry, card }, truth, back) {
  const keypad = new Keypad(app);
  const others = (truth.numbers ?? []).filter((said) => said.entry !== entry || said.card !== card);
  const again = () => openRetype(app, { entry, card }, truth, back);
  const take = (really) =>
    rework(app, { ...truth, numbers: [...others, { entry, card, really }] }, again);
  app.open("Correct a number", () => [
    h("h3", `What is ${card} really?`),
    keypad.view({ take, back }),
    back && Back(back),
  ]);
}

/** With a player's `colour`, it offers only the cards that are or were in that train. */
export function openMistyped(app, colour, truth = {}, back = null) {
  const again = () => openMistyped(app, colour, truth, back);
  return openWithHistory(app, "Correct a number", (lines) => {
    const { players, face_up: faceUp } = app.state;
    const all = lines.flatMap(arrivals);
    const latest = new Map(all.map((arrival) => [arrival.card, arrival]));
    const arrived = (cards) => cards.map((card) => latest.get(card)).filter(Boolean);
    const showing = arrived([...faceUp, ...players.flatMap((p) => [...p.cars, ...p.protections])]);
    const One = (arrival) => Button(arrival.card, () => openRetype(app, arrival, truth, again));
    const Cards = (title, cards) =>
      cards.length > 0 && h(".numbers", title && h("small", title), cards.map(One));
    const Row = (player) =>
      player.cars.length > 0 &&
      h(
        ".stack",
        { style: tint(player.colour) },
        Cards(Player(player), arrived(player.cars)),
        Cards("Under a car", arrived(player.protections)),
      );
    const gone = all.filter((a) => !showing.includes(a) && (!colour || a.colour === colour));
    gone.sort((a, b) => a.card - b.card || a.entry - b.entry);
    return [
      h("h3", SINGLE_TOUCH, "Which number is wrong?"),
      !all.length && Hint("No card has been entered yet."),
      players.filter((player) => !colour || player.colour === colour).map(Row),
      Cards("Face up", arrived(faceUp)),
      Cards(colour ? "Discarded from this train" : "Discarded", gone),
      back && Back(back),
    ];
  });
}
