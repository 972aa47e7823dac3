// Pieces of a welcome, and the links to other pages, that several screens share.
import { h } from "../lib/dom.js";
import { tr } from "../lib/language.js";
import { JoinForm } from "./join.js";
import { newGameForm } from "./new-game.js";
import { Button, CameraLink, Card, Hint, TraceLink } from "./widgets.js";

/** @type {(...parts: View[]) => View} */
export function Hero(title, text, ...actions) {
  return h("section.hero.stack", h("h2", title), h("p", text), actions);
}

/** @param {Connected} app */
export function FirstGame(app) {
  if (!app.joined) return Card(tr("Join the table"), JoinForm(app));
  return Card(tr("New game"), newGameForm(app)?.NewGame(app));
}

/** @param {string} [look] */
export const PhotoLink = (look) =>
  h("a.button", { href: "/photo", class: look }, tr("Score from a photo"));

/** @param {App} app */
export function PhotoCheckLink({ joined, underWay, edition }) {
  const offered = joined && underWay && edition.measured;
  return offered && h("a.button", { href: "/photo?check" }, tr("Check against a photo"));
}

/** @param {Connected} app @param {string | null} look */
export function VirtualTableLink(app, look = "gold") {
  const label = tr("Open the virtual table");
  return app.state.sim && h("a.button", { href: "/sim", class: look }, label);
}

/** The one way to the pages that only a board's maker needs. @param {Connected} app */
export function MakersButton(app) {
  const pages = () => [
    app.state.sim && [
      Hint(tr("This table has a simulated board. Place trains on it, and watch it light up.")),
      VirtualTableLink(app),
    ],
    TraceLink(),
    CameraLink(),
    h("a.button", { href: "/workshop" }, tr("Workshop: wiring and cards")),
    h("a.button", { href: "/doctor" }, tr("Doctor: check the hardware")),
    h("a.button", { href: "/taught" }, tr("What was taught")),
  ];
  const title = tr("For makers");
  return Button(title, () => app.open(title, pages), { class: "quiet" });
}
