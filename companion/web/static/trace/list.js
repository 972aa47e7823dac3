// The tracer's first screen: the ways to begin, the tracings so far, and the table's own editions.
import { newKey, post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { tr } from "../lib/language.js";
import { askFirst } from "../shell/dialog.js";
import { Button, Card, Hint } from "../shell/widgets.js";
import { addressOf } from "./address.js";
import { Editions, mapSize } from "./editions.js";
import { ownEditions, refresh, tracings } from "./fetched.js";
import { UploadCard } from "./upload.js";

// The key lasts until a tracing has been made, so that a second try makes no second one.
const starting = { busy: false, key: newKey() };

/** @param {Phone} app */
export function List(app) {
  /** @param {HTMLElement} screen */
  const mount = (screen) => {
    refresh(app);
    const again = () => (screen.isConnected ? refresh(app) : removeEventListener("focus", again));
    addEventListener("focus", again);
  };
  return h(
    ".form-columns",
    { mount },
    h(".stack", tracings(app).view((list) => [Begin(app, list), Tracings(app, list)])),
    h(".stack", UploadCard(app), ownEditions(app).view((own) => Editions(app, own))),
  );
}

/** @param {Phone} app @param {Api.TracingList} list */
function Begin(app, { maps }) {
  const from = new URLSearchParams(location.search).get("from");
  const wanted = maps.find(({ id }) => id === from);
  /** @param {Api.TraceableMap | undefined} map */
  const Start = (map) => {
    const title = map ? map.title : tr("A new board");
    const about = map
      ? tr("Its cities and routes are known. Fit them to your photo.")
      : tr("Any other box, or a map of your own.");
    const look = { class: `form-row ${map === wanted ? "gold" : ""}`, disabled: starting.busy };
    return Button(h("span", h("b", title), " ", h("small", about)), () => begin(app, map?.id), look);
  };
  return Card(
    tr("Trace a board"),
    h("p", tr("Photograph the empty board, and show its cities and routes. Then photos and the camera can score it.")),
    // The map that the link asked for comes first. No map stands for a new board.
    [wanted, ...[undefined, ...maps].filter((map) => map !== wanted)].map(Start),
  );
}

/** @param {Phone} app @param {string} [map] */
async function begin(app, map) {
  if (starting.busy) return;
  app.change(starting, { busy: true });
  try {
    const { id } = await post("/api/tracings", { based_on: map }, `${starting.key}-${map}`);
    starting.key = newKey();
    location.hash = addressOf(id);
  } catch (error) {
    app.refused(error);
  }
  app.change(starting, { busy: false });
}

/** @param {Phone} app @param {Api.TracingList} list */
function Tracings(app, list) {
  /** @param {Api.TracingSummary} tracing */
  function One(tracing) {
    const title = tracing.title.trim() || tr("Untitled board");
    const label = h("span", h("b", title), " ", h("small", tracing.problem ?? progress(tracing)));
    return h(
      "li",
      { key: tracing.id },
      tracing.problem ? h(".form-row", label) : h("a.button.form-row", { href: addressOf(tracing.id) }, label),
      Button(tr("Delete…"), () => askToDelete(app, tracing, title), {
        class: "quiet",
        "aria-label": tr("Delete {title}…", { title }),
      }),
    );
  }
  return (
    list.tracings.length > 0 &&
    Card(tr("Your tracings"), h("ul.form-rows", list.tracings.map(One)), Hint(tr("Touch one to go on with it.")))
  );
}

/** @param {Api.TracingSummary} tracing */
function progress({ cities, tracks, edition }) {
  const state = edition?.up_to_date ? tr("Finished") : edition ? tr("Changed since it was finished") : tr("Not finished");
  return [state, mapSize({ cities, tracks })].join(" · ");
}

/** @param {Phone} app @param {Api.TracingSummary} tracing @param {string} title */
function askToDelete(app, { id, edition }, title) {
  const lost = tr("Its photo and all the work on it are deleted for good.");
  askFirst(app, {
    title: tr("Delete the tracing of {title}?", { title }),
    text: edition ? `${lost} ${tr("The edition that was made from it can still be played.")}` : lost,
    yes: tr("Delete it"),
    async proceed() {
      try {
        await post(`/api/tracings/${id}/delete`);
        app.close();
      } catch (error) {
        app.refused(error);
      }
      tracings(app).load();
    },
  });
}
