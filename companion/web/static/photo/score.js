// Scoring a finished board: the reading becomes a tally, whose own screens take the tickets.
import { newKey, post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { phrase, tr, trc, trn } from "../lib/language.js";
import { colourName, nameOf, titleOf } from "../lib/names.js";
import { askFirst } from "../shell/dialog.js";
import { LONGEST_NAME, NameLimit, Namesakes } from "../shell/seats.js";
import { Badge, Button, Card, Hint, PlayerButton } from "../shell/widgets.js";
import { BoardCard, DoubtCard, GoneCard, PlaceList, RetakeButton } from "./places.js";
import { problems } from "./problems.js";
import { candidates, typedName } from "./review.js";

// A list that is longer than this opens in a dialog.
const SHORT_LIST = 4;

/** @param {Connected} app @param {Review} review */
const playing = (app, review) =>
  candidates(app, review).filter(({ colour }) => review.colours.includes(colour));

/** @param {Connected} app @param {Reviewing} session */
export function Score(app, session) {
  const { review } = session;
  const { doubts } = review;
  // Answering a doubt may well end a problem, so those come first.
  const found = doubts.length ? [] : problems(review, playing(app, review));
  const flagged = found.flatMap(({ places }) => (places.length > SHORT_LIST ? [] : places));
  const hindrance = doubts.length
    ? trn("First answer {n} doubt above.", "First answer {n} doubts above.", doubts.length)
    : found.length > 0 && tr("First put right what is marked above.");
  // Another board is read afresh, so that is asked before any doubt.
  const contested = review.rivals.length > 0;
  return h(
    ".photo-review",
    h(".stack", GoneCard(app, session), BoardCard(app, session, { flagged })),
    h(
      ".stack",
      contested && Card(null, Editions(app, session)),
      DoubtCard(app, session, doubts),
      found.map((problem) => Problem(app, session, problem)),
      Players(app, session),
      Card(
        null,
        !contested && Editions(app, session),
        HouseRules(session),
        hindrance && Hint(hindrance),
        Button(tr("On to the tickets"), () => askToStart(app, session), {
          class: "primary",
          disabled: Boolean(hindrance),
        }),
        review.picture && RetakeButton(app, session),
      ),
    ),
  );
}

/** @param {Connected} app @param {Reviewing} session @param {Problem} problem */
function Problem(app, session, { text, places, allow }) {
  const list = () => PlaceList(app, session, places);
  const permit = () => session.edit(({ options }) => Object.assign(options, allow?.options));
  return h(
    "section.card.stack",
    { key: text },
    h("p.refusal", { role: "alert" }, text),
    places.length > SHORT_LIST
      ? Button(tr("Look at them…"), () => app.open(tr("Which is wrong?"), list))
      : list(),
    allow && Button(allow.label, permit),
  );
}

/** @param {Connected} app @param {Reviewing} session */
function Players(app, session) {
  const { review } = session;
  const players = playing(app, review);
  const full = players.find(({ colour }) => typedName(app, review, colour).length === LONGEST_NAME);
  const absent = candidates(app, review).filter(({ colour }) => !review.colours.includes(colour));
  /** @param {Named} player */
  const add = ({ colour }) => {
    app.close();
    session.edit(({ added }) => added.push(colour));
  };
  const askWho = () =>
    app.open(tr("Who has no trains on the board?"), () =>
      h(
        ".row.big",
        absent.map((player) => PlayerButton(player, () => add(player))),
      ),
    );
  return Card(
    tr("Players"),
    Hint(tr("Do the trains left match those on the table? Names are optional.")),
    players.map((player) => [Entrant(app, session, player), player === full && NameLimit()]),
    Namesakes(players),
    absent.length > 0 && Button(tr("Add a player…"), askWho, { class: "quiet" }),
  );
}

/** @param {Connected} app @param {Reviewing} session @param {Named} player */
function Entrant(app, session, player) {
  const { colour } = player;
  const name = nameOf(player);
  const { review } = session;
  const places = review.owned(review.places, colour);
  const used = review.trains(colour);
  const left = (review.options.trains ?? review.box.trains) - used;
  const stations = review.owned(review.cities, colour).length;
  /** @type {Props<HTMLInputElement>} */
  const field = {
    "aria-label": tr("Name of {colour}", { colour: colourName(colour) }),
    placeholder: name,
    value: typedName(app, review, colour),
    maxlength: LONGEST_NAME,
    autocomplete: "off",
    oninput: ({ target }) => session.edit(({ names }) => (names[colour] = target.value)),
  };
  // Translators: trains.
  const rest = left < 0 ? trn("{n} too many", "{n} too many", -left) : trn("{n} left", "{n} left", left);
  const figures = h(
    "span",
    trn("{n} train", "{n} trains", used),
    h("small", rest),
    stations > 0 && h("small", trn("{n} station built", "{n} stations built", stations)),
  );
  const look = () =>
    app.open(tr("{name} on the board", { name }), () => PlaceList(app, session, places));
  const remove = () =>
    session.edit(() => (review.added = review.added.filter((c) => c !== colour)));
  return h(
    ".entrant.photo-entrant",
    { key: colour, "data-player": colour },
    Badge(colour),
    h("input", field),
    places.length
      ? Button(figures, look)
      : Button(tr("Remove"), remove, { "aria-label": tr("Remove {name}", { name }) }),
  );
}

/** @param {Connected} app @param {Reviewing} session */
function Editions(app, session) {
  const { box, reading, rivals } = session.review;
  const all = [...reading.editions, ...rivals];
  if (all.length === 1) {
    return h("p", phrase(tr("Game: {title}"), { title: h("b", titleOf(box.title)) }));
  }
  /** @param {{ target: HTMLSelectElement }} event */
  function onchange({ target }) {
    const rival = rivals.find(({ id }) => id === target.value);
    if (!rival) return session.edit((review) => (review.edition = target.value));
    target.value = box.id;
    return askToReadAs(app, session, rival);
  }
  /** @param {PhotoEdition} edition */
  const Option = ({ id, title }) => h("option", { value: id }, titleOf(title));
  return h(
    "label.field",
    h(
      "span",
      rivals.length
        ? tr("Several editions fit this photo. Which did you play?")
        : tr("Which tickets did you play with?"),
    ),
    h("select", { value: box.id, onchange }, all.map(Option)),
  );
}

/** @param {Connected} app @param {Reviewing} session @param {PhotoEdition} rival */
function askToReadAs(app, session, { id, title }) {
  const { answers, picture } = session.review;
  if (picture && Object.keys(answers).length === 0) return session.readAs(id);
  return askFirst(app, {
    title: tr("Read the photo again as {title}?", { title: titleOf(title) }),
    text: picture
      ? tr("Its routes are listed differently, so your answers and corrections are dropped.")
      : tr("The photo was not kept, so choose it again. Your answers and corrections are dropped."),
    yes: tr("Read it again"),
    proceed() {
      app.close();
      session.readAs(id);
    },
  });
}

/** @param {Reviewing} session */
function HouseRules(session) {
  const { trains, doubles } = session.review.options;
  const rules = [
    trains && trn("{n} train each", "{n} trains each", trains),
    doubles && tr("double routes open"),
  ].filter(Boolean);
  const drop = () => session.edit((review) => (review.options = {}));
  if (rules.length === 0) return null;
  const text = tr("House rules: {rules}.", { rules: rules.join(", ") });
  return h(".card-head", h("p", text), Button(trc("house rules", "Drop"), drop));
}

/** @param {Connected} app @param {Review} review */
function record(app, review) {
  /** @type {(place: Place) => object} */
  const action = (place) => {
    const player = review.owner(place);
    if (!place.track) return { do: "station", player, city: place.name };
    return { do: "claim", player, route: place.track.route, track: place.track.track };
  };
  return {
    format: 1,
    edition: review.box.id,
    options: { turns: "tally", ...review.options },
    players: playing(app, review),
    actions: review.places.filter((place) => review.owner(place)).map(action),
  };
}

/** @param {Connected} app @param {Reviewing} session */
function askToStart(app, session) {
  const proceed = () => start(app, session);
  if (!app.underWay || session.starting) return proceed();
  return askFirst(app, {
    title: tr("Replace the game in progress?"),
    text: tr("A game of {title} is in progress. Scoring this board ends it, unscored.", {
      title: titleOf(app.state.title ?? ""),
    }),
    yes: tr("End it and go on"),
    proceed,
  });
}

/** @param {Connected} app @param {Reviewing} session */
async function start(app, session) {
  if (session.starting) return;
  session.starting = true;
  const game = record(app, session.review);
  // The same game keeps its key, so it starts once even if an answer is lost and it is sent again.
  const asked = JSON.stringify(game);
  if (session.review.sent?.game !== asked) {
    session.edit((review) => (review.sent = { game: asked, key: newKey() }));
  }
  try {
    await post("/api/games", { ...game, as_of: app.asOf }, session.review.sent?.key);
    session.leave("/#tickets");
  } catch (error) {
    session.starting = false;
    app.refused(error);
  }
}
