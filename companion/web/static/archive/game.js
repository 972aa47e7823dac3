// One past game: its result, replay and chart, and what can be done with it.
import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { listed } from "../lib/words.js";
import { askFirst } from "../shell/dialog.js";
import { Dispute, ticketName } from "../shell/disputes.js";
import { Marks } from "../shell/marks.js";
import { Caveats, ScoreSheet } from "../shell/score-sheet.js";
import { Badge, Button, Card, Hint } from "../shell/widgets.js";
import { createChart } from "./chart.js";
import { CsvLink } from "./files.js";
import { caption } from "./list.js";
import { Controls, Replay } from "./replay.js";
import { loadStage } from "./stage.js";

/** @type {(app: Archive, id: number) => Promise<PastGame>} */
export async function loadGame(app, id) {
  const game = await get(`/api/games/${id}/replay`);
  if (game.steps.length < 2) return { game };
  // The first step's changes are the whole view.
  let state = /** @type {Api.MatchView} */ ({});
  const steps = game.steps.map((step) => ({ ...step, state: (state = { ...state, ...step.changes }) }));
  const edition = await get(`/api/games/${id}/edition`);
  const stage = await loadStage(edition);
  const [replay, chart] = [new Replay(app, game.id, steps), createChart(steps, stage)];
  return { game, stage, replay, chart, hasMap: Boolean(edition.board) };
}

/** @param {Archive} app @param {PastGame} shown */
export function Game(app, shown) {
  const { game, stage, replay, chart } = shown;
  const { result, warning } = game;
  /** @param {Replay} replay */
  const Stage = ({ steps, index }) => stage?.view(steps[index], steps[index - 1]);
  return h(
    replay ? ".spread" : ".column",
    h(
      ".lead",
      Heading(app, shown),
      warning && h("p.caution", warning),
      game.disputes.map((dispute) =>
        Dispute(dispute, game.players, (holder) => app.withCode(() => askToSettle(app, game, dispute, holder))),
      ),
      Marks(game),
      result?.sheet && ScoreSheet({ state: result }),
    ),
    replay && h(".wide", Card("Replay", Stage(replay), Controls(replay, shown))),
    h(".rest", replay && Card(stage?.title, chart?.view(replay.index)), Keeping(app, game)),
  );
}

/** @param {Archive} app @param {PastGame} shown */
function Heading(app, { game, hasMap }) {
  const winners = game.players.filter(({ won }) => won);
  /** @param {Named[]} players */
  const names = (players) => listed(players.map(({ name }) => name));
  const about = h("p", game.title, h("br"), caption(game));
  if (game.finished) {
    return h(
      "section.hero.winner.stack",
      h(".medals", winners.map(({ colour }) => Badge(colour))),
      h("h2", `${names(winners)} ${winners.length === 1 ? "won" : "shared the win"}`),
      game.result?.sheet?.tie_break && h("p", game.result.sheet.tie_break),
      Caveats(game),
      about,
    );
  }
  return Card(
    game.on_table ? "On the table now" : "Unfinished",
    about,
    Hint(`With ${names(game.players)}.`, hasMap && " Tickets stay secret until it is finished."),
    !game.on_table &&
      game.steps.length > 0 &&
      Button("Resume…", () => app.withCode(() => askToResume(app, game)), { class: "primary" }),
  );
}

/** @param {Archive} app @param {Api.ReplayedGame} game */
function Keeping(app, game) {
  const path = `/api/games/${game.id}`;
  const record = { href: `${path}/record`, download: `game-${game.id}.json` };
  return Card(
    null,
    h(
      ".row",
      game.steps.length > 0 && h("a.button", record, "Save record"),
      game.finished && CsvLink(`${path}/sheet.csv`, "Save as CSV"),
    ),
    game.on_table
      ? Hint("A game cannot be deleted while it is on the table.")
      : Button("Delete…", () => app.withCode(() => askToDelete(app, game)), { class: "loss" }),
  );
}

/** @param {Archive} app @param {{ id: number }} game */
async function askToResume(app, { id }) {
  const now = await get("/api/state").catch((error) => app.refuse(error));
  if (!now) return;
  const underWay = now.phase !== "idle" && now.phase !== "finished";
  const ends = underWay ? ` That ends the game of ${now.title} in progress, which is kept here.` : "";
  askFirst(app, {
    title: "Resume this game?",
    text: `It goes back on the table, on every phone.${ends}`,
    yes: "Resume",
    async proceed() {
      const { dialog } = app;
      if (await app.submit(`/api/games/${id}/resume`, { as_of: now.as_of })) location.assign("/");
      else if (dialog?.refusal?.outOfDate) {
        await askToResume(app, { id });
        if (app.dialog) app.change(app.dialog, { refusal: dialog.refusal });
      }
    },
  });
}

/** @type {(app: Archive, game: Api.ReplayedGame, dispute: Api.Dispute, holder: Named) => void} */
function askToSettle(app, { id }, dispute, { colour, name }) {
  const ruling = { do: "settle", player: colour, ticket: dispute.ticket };
  askFirst(app, {
    title: `Does ${name} hold ${ticketName(dispute)}?`,
    text: "It then counts for nobody else, and the game is scored again. This cannot be undone.",
    yes: `${name} holds it`,
    async proceed() {
      if (await app.submit(`/api/games/${id}/settle`, ruling)) app.goAfresh(`#game/${id}`);
    },
  });
}

/** @param {Archive} app @param {Api.ReplayedGame} game */
function askToDelete(app, { id }) {
  askFirst(app, {
    title: `Delete game ${id}?`,
    text: "Its turns and scores are erased, and leave the statistics. This cannot be undone.",
    yes: "Delete",
    async proceed() {
      if (!(await app.submit(`/api/games/${id}/delete`))) return;
      app.notices.show({ kind: "accepted", text: `Game ${id} was deleted.` });
      app.goAfresh("#games");
    },
  });
}
