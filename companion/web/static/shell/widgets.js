import { h } from "../lib/dom.js";
import { tr } from "../lib/language.js";
import { nameOf } from "../lib/names.js";
import { PLAYERS, symbol } from "../players.js";

/** @type {(label: View, action: () => unknown, props?: Props<HTMLButtonElement>) => View} */
export function Button(label, action, props = {}) {
  return h("button", { type: "button", onclick: () => void action(), ...props }, label);
}

/** @type {(...parts: View[]) => View} */
export const Card = (title, ...body) => h("section.card.stack", title && h("h2", title), body);

/** @param {...View} text */
export const Hint = (...text) => h("p.hint", text);

export const CameraLink = () => h("a.button", { href: "/camera" }, tr("Set up the camera"));

export const TraceLink = (href = "/trace") => h("a.button", { href }, tr("Trace or upload a board"));

/** @param {View} label @param {Props<HTMLInputElement>} props */
export const Field = (label, props) => h("label.field", h("span", label), h("input", props));

/** @type {(submit: Submit, ...body: View[]) => View} */
export function Form(submit, ...body) {
  /** @param {Event & { target: HTMLFormElement }} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const fields = [...new FormData(event.target)].map(([name, value]) => [name, `${value}`]);
    submit(Object.fromEntries(fields), event.target);
  };
  return h("form.stack", { onsubmit }, body);
}

/** The style that lets CSS use a player's colour. @param {string} colour */
export const tint = (colour) => ({ "--player": PLAYERS[colour]?.fill ?? "gray" });

/** @param {string} colour */
export function Badge(colour) {
  /** @param {Element} element */
  const mount = (element) => element.append(symbol(colour));
  return h("span.badge", { key: colour, "aria-hidden": true, mount });
}

/** A player is always a symbol and a name, never a colour alone. @param {Named} player */
export function Player(player) {
  const name = nameOf(player);
  const shown = h("bdi", { class: isLong(name) && "long" }, breakable(name));
  return h("span.player", Badge(player.colour), shown);
}

/** Lets a very long word break near its middle, and not before its last letter. */
export const breakable = (/** @type {string} */ name) =>
  name.replace(/(\p{L}{8,10})(?=\p{L}{8})/u, "$1\u00ad");

/** Whether three such names would not fit across a phone. @param {string} name */
export const isLong = (name) => name.length > 8;

/** @type {(player: Named, action: () => unknown, props?: Props<HTMLButtonElement>) => View} */
export function PlayerButton(player, action, props = {}) {
  const look = { key: player.colour, class: "chip", style: tint(player.colour) };
  return Button(Player(player), action, { ...look, ...props });
}
