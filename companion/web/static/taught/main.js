// What the companion has been taught of each box, and deleting it.
import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { App } from "../shell/app.js";
import { Dialog, askFirst } from "../shell/dialog.js";
import { JoinForm } from "../shell/join.js";
import { Button, Card, Hint } from "../shell/widgets.js";
import { SECTIONS } from "./sections.js";

const NOTHING =
  "Nothing has been taught yet. The companion learns the abilities of Game of Trains as you play, " +
  "and Märklin’s tickets as each game is finished.";

const lore = { boxes: null, state: null, asked: 0 };

async function load(app) {
  const asked = ++lore.asked;
  try {
    const boxes = await get("/api/lore");
    if (asked === lore.asked) app.change(lore, { boxes });
  } catch (error) {
    app.refused(error);
  }
}

function askToDelete(app, title, words, body) {
  const { afterwards } = SECTIONS[body.section];
  askFirst(app, {
    title,
    text: `${words} ${afterwards} Games already started are not changed.`,
    yes: "Delete",
    proceed: () => app.submit("/api/lore/forget", body).then(() => load(app)),
  });
}

function Section(app, topic, section, facts) {
  const { title, rows } = SECTIONS[section];
  const all = rows(facts);
  const Row = ({ key, name, known }) => {
    const words = key ? `${name}: ${known}.` : "The colours of all the cities go.";
    const ask = () => askToDelete(app, "Delete this?", words, { topic, section, key });
    return h(
      "li.card-head",
      { key: name },
      h("span", h("b", name), h("small", known)),
      app.joined && Button("Delete…", ask, { "aria-label": `Delete ${name}…` }),
    );
  };
  const things = title.toLowerCase();
  const askForAll = () =>
    askToDelete(app, `Delete all ${things}?`, `All ${all.length} go.`, { topic, section });
  return h(
    ".stack",
    { key: section },
    h("h3", title),
    h("ul.taught", all.map(Row)),
    app.joined && all.length > 1 && Button(`Delete all ${things}…`, askForAll),
  );
}

function Box(app, { topic, title, sections }) {
  const One = ([section, facts]) => Section(app, topic, section, facts);
  return h("section.card.stack", { key: topic }, h("h2", title), Object.entries(sections).map(One));
}

function Boxes(app) {
  const { boxes } = lore;
  if (!boxes) return Hint("Loading…");
  if (!boxes.length) return Card(null, Hint(NOTHING));
  return [boxes.map((box) => Box(app, box)), !app.joined && Card("To delete", JoinForm(app))];
}

function Page(app) {
  // A move or another phone may have changed it. A state comes at least every ten seconds.
  if (app.state !== lore.state) {
    lore.state = app.state;
    load(app);
  }
  return [
    h(
      "header",
      h("img", { src: "/static/icon.svg", alt: "" }),
      h(".titles", h("h1", "What was taught")),
      h("a.button", { href: "/" }, "Scoreboard"),
    ),
    h("main", { "data-single-touch": "" }, h(".column", Boxes(app))),
    app.notices.view(),
    app.dialog && Dialog(app),
  ];
}

await new App({ frame: Page }).start();
