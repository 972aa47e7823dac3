// Checking the game on the table against a photo: what differs, and the changes made together.
import { post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { tr, trc, trn } from "../lib/language.js";
import { colourName, nameOf, titleOf } from "../lib/names.js";
import { listed } from "../lib/words.js";
import { Outcome } from "../shell/preview.js";
import { Button, Card, Hint, TraceLink } from "../shell/widgets.js";
import { BoardCard, DoubtCard, GoneCard, Owner, RetakeButton, openPlace } from "./places.js";

// This many unlawful places suggest a missing player, not a misreading.
const MANY_UNLAWFUL = 4;
/** @type {{ title: string, has: (difference: Api.Listed) => unknown, ticking?: string }[]} */
const GROUPS = [
  {
    title: tr("Another owner"),
    has: ({ recorded, seen }) => recorded && seen,
    ticking: tr("A tick changes the owner."),
  },
  {
    title: tr("Recorded, but not in the photo"),
    has: ({ seen }) => !seen,
    ticking: tr("A tick takes it back."),
  },
  { title: tr("New on the board"), has: ({ recorded }) => !recorded },
];

/** @param {Connected} app */
export function WhyNoCheck({ edition }) {
  if (edition?.measured) return null;
  const why = edition
    ? tr("This {title} board cannot be read from a photo.", { title: titleOf(edition.title) })
    : tr("No game is being played.");
  const trace = edition?.board && TraceLink(`/trace?from=${encodeURIComponent(edition.board.id)}`);
  return h(".column", Card(null, h("p", why), trace, ScoreInstead()));
}

const ScoreInstead = () => h("a.button", { href: "/photo" }, tr("Score from a photo"));

/** @param {App} app @param {Review} review */
function MissingPlayer({ state }, review) {
  const { length } = review.places.filter(({ doubt }) => doubt === "unlawful");
  if (length < MANY_UNLAWFUL || state.players.length === review.box.colours.length) return null;
  const colours = listed(state.players.map(({ colour }) => colourName(colour)));
  return h(
    ".caution.stack",
    h(
      "p",
      h("b", tr("Is a player missing from this game?")),
      " ",
      trn(
        "It has only {colours}, and {n} place does not fit that.",
        "It has only {colours}, and {n} places do not fit that.",
        length,
        { colours },
      ),
      " ",
      tr("Nobody can be added now, but scoring the finished board counts every colour on it."),
    ),
    ScoreInstead(),
  );
}

/** @param {Review} review */
function request(review) {
  /** @type {(places: Place[]) => Dict<string>} */
  const taken = (places) =>
    Object.fromEntries(
      places.map((place) => [name(place), review.owner(place)]).filter(([, owner]) => owner),
    );
  /** @param {Place[]} places */
  const doubted = (places) => places.filter((place) => review.inDoubt(place)).map(name);
  /** @param {Place} place */
  const name = (place) => place.track?.id ?? place.name;
  const seen = {
    owners: taken(review.tracks),
    stations: taken(review.cities),
    doubted_tracks: doubted(review.tracks),
    doubted_cities: doubted(review.cities),
  };
  return { game: review.game, seen, choices: review.choices };
}

/** @param {Review} review @param {string} [ending] */
const compare = (review, ending) =>
  post("/api/corrections/compare", { ...request(review), ending });

/**
 * The latest findings. They are asked for again whenever the review or the game has changed.
 * @param {App} app @param {Review} review
 */
function findings(app, review) {
  const latest = review.compared;
  const asked = JSON.stringify([request(review), app.state.revision]);
  if (latest.asked !== asked) {
    latest.asked = asked;
    compare(review).then(
      (found) => latest.asked === asked && app.change(latest, { found }),
      (error) => app.refused(error),
    );
  }
  return latest.found;
}

/** @param {Review} review @param {Api.Listed} difference */
function placeOf(review, { track, city }) {
  const id = city ? `city ${city}` : `track ${track}`;
  return review.places.filter((place) => place.id === id)[0];
}

/**
 * Whose a place is in the record. Either track of a route will do.
 * @param {{ state: State & Pick<Api.TicketToRideView, "stations"> }} app @param {Place} place
 */
function recordedAt({ state }, place) {
  const { track, beside } = place;
  if (!track) return [state.stations?.[place.name] ?? ""].filter(Boolean);
  return [{ track }, ...beside].map((one) => state.owners[one.track.id]).filter(Boolean);
}

/** @param {App} app @param {Reviewing} session */
export function Check(app, session) {
  const { review } = session;
  const found = findings(app, review);
  const differences = found?.differences ?? [];
  /** @param {Api.Listed[]} some */
  const places = (some) => some.map((difference) => placeOf(review, difference));
  const flagged = places(differences.filter(({ recorded }) => recorded));
  /** @param {Place} place */
  const agrees = (place) => {
    const [guess, recorded] = [review.owner(place), recordedAt(app, place)];
    return guess ? recorded.includes(guess) : recorded.length === 0;
  };
  const doubts = review.doubts.sort((a, b) => Number(agrees(a)) - Number(agrees(b)));
  /** @param {Place} place */
  const InTheRecord = (place) => {
    const names = listed(recordedAt(app, place).map((colour) => nameOf(app.player(colour))));
    if (!names) return Hint(tr("In the record: nobody. Unless you answer, that stands."));
    return Hint(tr("In the record: {names}. Unless you answer, that stands.", { names }));
  };
  return h(
    ".photo-review",
    h(
      ".stack",
      GoneCard(app, session),
      MissingPlayer(app, review),
      BoardCard(app, session, { flagged, shown: places(differences) }),
    ),
    h(
      ".stack",
      DoubtCard(app, session, doubts, InTheRecord),
      found ? Differences(app, session, found) : Hint(tr("Comparing…")),
      review.picture && RetakeButton(app, session),
    ),
  );
}

/** @param {App} app @param {Reviewing} session @param {Api.Compared} found */
function Differences(app, session, { differences, locked, conflict }) {
  const { review } = session;
  const open = review.doubts.length;
  const unchecked =
    open > 0 &&
    Hint(trn("{n} place in doubt is left out.", "{n} places in doubt are left out.", open));
  /** @param {Json} [props] */
  const done = (props) => Button(tr("Back to the game"), () => session.leave("/"), props);
  if (differences.length === 0) {
    const title = open ? tr("The rest matches the record") : tr("The board matches the record");
    return Card(title, unchecked, done({ class: !open && "primary" }));
  }
  /** @param {Api.Listed} difference */
  const ticked = ({ id, accepted }) => !locked && (review.choices[id] ?? accepted);
  /** @param {typeof GROUPS[0]} group */
  const Group = ({ title, has, ticking }) => {
    const rows = differences
      .filter(has)
      .map((one) => Difference(app, session, one, ticked(one), locked));
    const effect = ticking && !locked && h("small", ticking);
    return rows.length > 0 && h("fieldset", h("legend", title, effect), rows);
  };
  const chosen = differences.filter(ticked).length;
  const accept = trn("Accept {n} change…", "Accept {n} changes…", chosen);
  return Card(
    trn("{n} difference from the record", "{n} differences from the record", differences.length),
    locked && h("p.caution", locked),
    GROUPS.map(Group),
    unchecked,
    conflict && Conflict(conflict),
    chosen > 0
      ? Button(accept, () => openOutcome(app, session), {
          class: "primary",
          disabled: Boolean(conflict),
        })
      : done(),
  );
}

/**
 * @param {App} app @param {Reviewing} session @param {Api.Listed} difference
 * @param {boolean} checked @param {string | null} locked
 */
function Difference(app, session, difference, checked, locked) {
  const { review } = session;
  const { id, recorded, seen } = difference;
  const place = placeOf(review, difference);
  const name = place.track ? place.cities.join("–") : tr("Station in {city}", { city: place.name });
  /** @param {{ target: HTMLInputElement }} event */
  const onchange = ({ target }) => session.edit(({ choices }) => (choices[id] = target.checked));
  const owners = h(
    "small",
    recorded && Owner(app, review, recorded),
    seen && h("span.photo-seen", recorded && h("span", "→"), Owner(app, review, seen)),
  );
  const box = !locked && h("input", { type: "checkbox", checked, onchange });
  return h(
    ".photo-difference",
    { key: id },
    h(locked ? ".choice" : "label.choice", box, h("span", name, owners)),
    Button(trc("verb", "Look"), () => openPlace(app, session, place), {
      "aria-label": tr("Look at {place}", { place: name }),
    }),
  );
}

/** @param {string} text */
function Conflict(text) {
  return [
    h("p.refusal", { role: "alert" }, text),
    Hint(tr("Change the ticks, or correct a route that was misread.")),
  ];
}

/**
 * Shows what the ticked changes would do. They are made only against the game as it was shown.
 * @param {App} app @param {Reviewing} session
 */
function openOutcome(app, session) {
  const { review } = session;
  /** @type {{ found: Api.Compared | null }} */
  const shown = { found: null };
  /** @param {string} [ending] */
  const look = (ending) =>
    compare(review, ending).then(
      (found) => app.change(shown, { found }),
      (error) => app.refused(error),
    );
  async function make() {
    const { dialog } = app;
    if (!shown.found) return;
    const { correction, as_of } = shown.found;
    if (await app.send("/api/corrections", { ...correction, as_of })) session.leave("/");
    else if (dialog?.refusal?.status === 409) {
      dialog.refusal.message = tr(
        "The game moved on, so nothing was changed. This is compared afresh.",
      );
      await look();
    }
  }
  const back = Button(tr("Back"), () => app.close());
  app.open(tr("Check the changes"), () => {
    if (!shown.found) return Hint(tr("Comparing…"));
    const { conflict, nearly_out: nearlyOut, preview } = shown.found;
    if (conflict) return [Conflict(conflict), back];
    if (preview) {
      const accept = Button(tr("Make the changes"), make, { class: "primary" });
      return [Outcome(app, preview), h(".row", back, accept)];
    }
    if (nearlyOut.length > 0) return [FinalRound(app, nearlyOut, look), back];
    return [h("p", tr("There is nothing left to change.")), back];
  });
  look();
}

/** @param {App} app @param {string[]} colours @param {(ending: string) => unknown} choose */
function FinalRound(app, colours, choose) {
  const names = listed(colours.map((colour) => nameOf(app.player(colour))));
  const text = trn(
    "That leaves {names} with two trains or fewer. What of the final round?",
    "That leaves {names} with two trains or fewer. What of the final round?",
    colours.length,
    { names },
  );
  return [
    h("p.caution", text),
    Button(tr("Start the final round now"), () => choose("start")),
    Button(tr("The last turns have been played"), () => choose("played")),
  ];
}
