import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { kept } from "../lib/kept.js";
import { tr } from "../lib/language.js";
import { nameOf } from "../lib/names.js";
import { unfinished } from "../lib/stored.js";
import { CARDS } from "./dealing.js";
import { EditionPicker } from "./edition-picker.js";
import { loadFamily } from "./family.js";
import { Checklist } from "./getting-in.js";
import { Fold, Options, changed } from "./options.js";
import { Players, Starter } from "./roster-form.js";
import { Roster } from "./roster.js";
import { Button, Form, Hint } from "./widgets.js";

// A map may be added at any time, so a form on show asks for the list again this often.
const LIST_LASTS_MS = 4000;

/** @type {ReturnType<typeof unfinished<{ id: string, options: Chosen, edits: Roster["edits"] }>>} */
const answers = unfinished("new-game-1");

/** @param {Connected} app @param {object} record */
async function startGame(app, record) {
  if (!(await app.submit("/api/games", { format: 1, ...record }))) return;
  location.hash = "";
  app.page.onNewGame?.(app);
}

/**
 * The last game's answers to the new-game form, without what was dealt for that game alone.
 * @type {(family: Family, options: Chosen) => Chosen}
 */
function choices(family, options) {
  /** @param {GameOption} option */
  const chosen = ({ name, choices }) => [name, options[name] ?? choices?.[0].value];
  return Object.fromEntries([CARDS, ...family.options].map(chosen));
}

// A dealt game knows every turn, so nobody chooses how they are recorded.
/** @param {Family} family @param {unknown} dealt */
const open = (family, dealt) => family.options.filter(({ name }) => !dealt || name !== "turns");

/**
 * The last game's options. Turns that were not chosen for playing are not carried over.
 * @type {(state: Served) => Chosen}
 */
const lastAnswers = ({ options }) =>
  options.dealt || options.turns === "tally" ? { ...options, turns: undefined } : { ...options };

/**
 * The record that the form, or a rematch, starts.
 * @param {Omit<Ready, "editions">} draft @param {Api.TakenSeat[]} seats
 */
function plan({ edition, family, roster, options }, seats) {
  const { dealt } = options;
  /** @type {[string, unknown][]} */
  const chosen = open(family, dealt).map(({ name }) => [name, options[name]]);
  /** @type {Partial<Api.OptionsView>} */
  const dealing = dealt ? { dealt: true, computers: roster.computers(edition, seats) } : {};
  return {
    edition: edition.id,
    options: { ...Object.fromEntries(chosen), ...dealing },
    players: roster.players(edition, seats),
  };
}

/**
 * The same game again, with anyone who has sat down since it ended.
 * @param {App} app @param {string | undefined} as_of
 */
export function rematch(app, as_of) {
  const { edition, family, state } = app;
  const options = choices(family, { ...state.options });
  const record = plan({ edition, family, roster: new Roster(state), options }, state.seats);
  return startGame(app, { ...record, as_of });
}

/** @param {Connected} app @param {Draft} draft @param {string | null} id */
async function choose(app, draft, id) {
  const edition = draft.editions.find((other) => other.id === id) ?? draft.editions[0];
  const family = await loadFamily(edition.family);
  app.change(draft, { edition, family, options: choices(family, draft.options) });
  // Only the checklist waits for this, and a Pi takes a while over a map's first drawing.
  const details = await get(`/api/editions/${edition.id}`);
  if (draft.edition === edition) app.change(draft, { details });
}

/** @param {Connected} app @param {Draft} draft */
async function fetchEditions(app, draft) {
  draft.fetchedAt = performance.now();
  try {
    app.change(draft, { editions: await get("/api/editions") });
    const id = draft.edition?.id ?? draft.wanted ?? answers.read(app.state.game)?.id ?? app.state.edition;
    const same = draft.editions.find((other) => other.id === id);
    if (JSON.stringify(same) !== JSON.stringify(draft.edition ?? null)) await choose(app, draft, id);
  } catch (error) {
    // The list that is on show will do until the next try.
    if (draft.edition) return;
    draft.failed = true;
    app.refused(error);
  }
}

/** This phone's plan for the next game. It has no `edition` until the list has arrived. */
export const nextGame = kept((/** @type {Connected} */ app) => {
  const saved = answers.read(app.state.game);
  const options = saved?.options ?? lastAnswers(app.state);
  /** @type {Draft} */
  const draft = { editions: [], roster: new Roster(app.state), options };
  if (saved) draft.roster.restore(saved.edits);
  fetchEditions(app, draft);
  return draft;
});

/** Puts the form on this edition, which may have only just arrived. @param {Connected} app @param {string} id */
export function propose(app, id) {
  fetchEditions(app, Object.assign(nextGame(app), { edition: undefined, wanted: id }));
}

/** @type {(draft: Draft) => draft is Ready} */
const isReady = (draft) => Boolean(draft.edition);

/** @param {Connected} app */
export function NewGame(app) {
  const draft = nextGame(app);
  if (!isReady(draft)) {
    const retry = () => fetchEditions(app, draft);
    return draft.failed ? Button(tr("Try again"), retry) : Hint(tr("Fetching the games…"));
  }
  if (performance.now() - (draft.fetchedAt ?? 0) > LIST_LASTS_MS) fetchEditions(app, draft);
  const { edition, roster, options } = draft;
  answers.write(app.state.game, { id: edition.id, options, edits: roster.edits });
  roster.follow(app.state);
  const players = roster.players(edition, app.state.seats);
  const { length } = players;
  return Form(
    () => startGame(app, plan(draft, app.state.seats)),
    app.underWay && h("p.caution", tr("A game is in progress. Starting another ends it, unscored.")),
    EditionPicker(app, draft, (id) => choose(app, draft, id).catch((error) => app.refused(error))),
    Players(app, draft),
    Rare(app, draft, players[0]),
    h(
      "button.primary.start",
      { disabled: length < edition.min_players || length > edition.max_players },
      app.underWay ? tr("End that game and start") : tr("Start the game"),
    ),
  );
}

/**
 * What most games leave as it is, folded under a line that says what is in force.
 * @param {Connected} app @param {Ready} draft @param {Named} [first]
 */
function Rare(app, draft, first) {
  const { family, roster, options } = draft;
  /** @type {GameOption} */
  const cards = { ...CARDS, onChoose: (dealt) => dealt || roster.dismissComputers() };
  const asked = [cards, ...open(family, options.dealt)];
  const starts = first && roster.starter ? [tr("{name} starts.", { name: nameOf(first) })] : [];
  return Fold(
    tr("Options"),
    [...starts, ...changed(asked, options)].join(" ") || tr("Who starts, and house rules"),
    Starter(app, draft),
    Options(app, asked, options),
    SetUp(app, plan(draft, app.state.seats), draft),
  );
}

/** @param {Connected} app @param {ReturnType<typeof plan>} record @param {Ready} draft */
function SetUp(app, { options, players }, { edition, details, family }) {
  if (details?.id !== edition.id) return null;
  const anyone = { colour: edition.colours[0], name: tr("The first player") };
  const known = players.length > 0 ? players : [anyone];
  const camera = app.state.camera !== null;
  const lines = family.checklist?.({ edition: details, options, players: known, camera }) ?? [];
  return lines.length > 0 && h("fieldset", h("legend", tr("Set up the table")), Checklist(lines));
}
