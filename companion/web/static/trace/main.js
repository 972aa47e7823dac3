// Traces a board from a photo of it: the list of tracings, and the steps of the one that is open.
import { asRefusal, get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { tr } from "../lib/language.js";
import { App } from "../shell/app.js";
import { Dialog } from "../shell/dialog.js";
import { JoinForm } from "../shell/join.js";
import { Button, Card, Hint } from "../shell/widgets.js";
import { addressOf, readAddress } from "./address.js";
import { Cities } from "./cities.js";
import { Finish } from "./finish.js";
import { Header } from "./header.js";
import { List } from "./list.js";
import { keepClearOfTheKeyboard } from "./on-screen-keyboard.js";
import { Photo } from "./photo.js";
import { Routes } from "./routes.js";
import { Rules } from "./rules.js";
import { Session } from "./session.js";
import { Steps, firstStep } from "./steps.js";
import { Tickets } from "./tickets.js";

/** @type {Record<TraceStep, TraceScreen>} */
const SCREENS = {
  photo: Photo,
  cities: Cities,
  routes: Routes,
  tickets: Tickets,
  rules: Rules,
  finish: Finish,
};
const WHY_JOIN = tr("To trace a board, scan the table’s QR code, or type the code shown with it.");

/** @type {Phone} */
const app = new App({ frame: Page, shared: true });
/** A tracing that was left stays open, and goes on saving. @type {Map<string, Session>} */
const sessions = new Map();
/** The last try at opening one. @type {{ tracing: string | null, refusal: Refusal | null }} */
const opening = { tracing: null, refusal: null };

const current = () => sessions.get(readAddress(location.hash).tracing ?? "");

/** @param {string} tracing */
async function load(tracing) {
  Object.assign(opening, { tracing, refusal: null });
  try {
    const [saved, { limits }] = await Promise.all([
      get(`/api/tracings/${tracing}`),
      get("/api/tracings"),
    ]);
    if (!sessions.has(tracing)) sessions.set(tracing, new Session(app, saved, limits));
    app.render();
  } catch (error) {
    if (opening.tracing === tracing) app.change(opening, { refusal: asRefusal(error) });
  }
}

function Page() {
  const { name, view, session, step } = screen();
  return [
    Header(app, session),
    session && step && Steps(session, step),
    h("main", { key: name, class: `trace-${step ?? name}` }, view),
    app.notices.view(),
    app.dialog && Dialog(app),
  ];
}

/** @type {() => { name: string, view?: View, session?: Session, step?: TraceStep }} */
function screen() {
  if (!app.state) return { name: "connecting" };
  if (!app.joined) {
    return { name: "join", view: h(".column", Card(tr("Join the table"), JoinForm(app, WHY_JOIN))) };
  }
  const { tracing, step: named, target } = readAddress(location.hash);
  if (tracing === null) return { name: "list", view: List(app) };
  const session = current();
  if (!session) return { name: "opening", view: Opening(tracing) };
  if (session.gone) return { name: "gone", view: Unopened(session.gone) };
  const step = named ?? firstStep(session);
  if (!named) history.replaceState(null, "", addressOf(session.id, step));
  return { name: `${tracing}/${step}`, view: SCREENS[step](app, session, target), session, step };
}

/** @param {string} tracing */
function Opening(tracing) {
  if (opening.tracing !== tracing) load(tracing);
  const { refusal } = opening;
  if (!refusal) return h(".column", Hint(tr("Loading…")));
  return Unopened(refusal, refusal.status !== 404 && Button(tr("Try again"), () => load(tracing)));
}

/** @param {Refusal} refusal @param {View} [again] */
function Unopened({ message }, again) {
  const back = h("a.button", { href: "#" }, tr("All tracings"));
  return h(".column", Card(null, h("p.refusal", { role: "alert" }, message), again, back));
}

addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  // A text field has an undo of its own.
  const typing = event.target instanceof HTMLInputElement && event.target.value !== "";
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || typing || app.dialog) return;
  event.preventDefault();
  current()?.travel(key === "y" || event.shiftKey ? "redo" : "undo");
});
addEventListener("hashchange", () => {
  for (const session of sessions.values()) session.flush();
  current()?.refresh();
});
addEventListener("focus", () => current()?.refresh());
document.addEventListener("visibilitychange", () =>
  current()?.[document.hidden ? "flush" : "refresh"](),
);

keepClearOfTheKeyboard();
await app.start();
