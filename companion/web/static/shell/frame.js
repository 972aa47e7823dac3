// Nothing that another player causes may push the screen about: the header has one height,
// notices float, and questions rise from the bottom over the page.
import { h } from "../lib/dom.js";
import { Dialog } from "./dialog.js";
import { GettingIn } from "./getting-in.js";
import { History } from "./history.js";
import { askForCode } from "./join.js";
import { More } from "./more.js";
import { Question } from "./questions.js";
import { WarningButton, Warnings } from "./warnings.js";
import { Welcome } from "./welcome.js";
import { Button } from "./widgets.js";

const SHARED = [
  { id: "history", title: "History", view: History },
  { id: "more", title: "More", view: More },
];

function screens({ family, page }) {
  if (!family) return [{ id: "welcome", view: page.welcome ?? Welcome }];
  const [home, ...others] = family.screens;
  return [page.home ?? home, ...others, ...SHARED];
}

export function Frame(app) {
  if (!app.state) return [Header(app), h("main"), null, app.notices.view()];
  const tabs = screens(app);
  const screen = tabs.find(({ id }) => location.hash === `#${id}`) ?? tabs[0];
  Object.assign(app, { screen: screen.id, atHome: screen === tabs[0] });
  return [
    Header(app, app.family && !app.joined && Button("Join", () => askForCode(app))),
    h("main", { key: screen.id, class: app.stale && "stale" }, screen.view(app)),
    h(
      "footer",
      h(".dock", Warnings(app), app.family && Prompts(app)),
      tabs.length > 1 &&
        h(
          "nav",
          tabs.map((tab) => Tab(app, tab, tab === screen)),
        ),
    ),
    app.notices.view(),
    app.dialog && Dialog(app),
  ];
}

function Prompts(app) {
  // Asked first, so that it notes when this phone arrived even while a question has the dock.
  const offer = GettingIn(app);
  const question = Question(app);
  // No question takes the game's own controls away: they stay put, and it rises above them.
  return [question, (!question || app.state.dealt) && offer, app.family.Prompt(app)];
}

function Tab(app, { id, title }, current) {
  const props = { key: id, href: `#${id}`, "aria-current": current ? "page" : null };
  return h("a", props, typeof title === "function" ? title(app) : title);
}

function status(app) {
  if (app.stale) return app.state ? "Out of date. Reconnecting…" : "Looking for the table…";
  if (!app.state) return "Connecting…";
  return app.family?.status(app) ?? "No game yet";
}

export function Header(app, ...controls) {
  const { state } = app;
  return h(
    "header",
    { class: app.stale ? "stale" : state?.phase },
    h("img", { src: "/static/icon.svg", alt: "" }),
    h(".titles", h("h1", state?.title || document.title), h("p", { role: "status" }, status(app))),
    state && WarningButton(app),
    controls,
  );
}
