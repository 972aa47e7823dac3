import { h } from "../lib/dom.js";
import { count, listed, points } from "../lib/words.js";
import { Card, Hint } from "../shell/widgets.js";

const MOST_NAMED = 3;
/** @type {Dict<string>} */
const RECORDS = {
  total: "Highest score",
  longest_path: "Longest path",
  tickets_completed: "Most tickets made",
  merchandise_points: "Most merchandise",
};
/** @type {Columns<Api.Wins>} */
const WINS = { Games: (p) => p.games, Wins: (p) => p.wins };
/** @type {Columns<Api.Wins>} */
const SHARE = { Won: (p) => `${Math.round((100 * p.wins) / p.games)}%` };
/** @type {Columns<Api.Scores>} */
const SCORES = {
  Avg: (p) => points(p.average?.toFixed(1) ?? ""),
  Best: (p) => points(p.best ?? ""),
};

/** @param {Api.Statistics} statistics */
export function Statistics({ games, unnamed, provisional, players, editions }) {
  if (!games) {
    const none = Card("No results yet", Hint("Finish a game, and its players appear here."));
    return h(".column", Provisional(provisional) || none);
  }
  const note = "Players called only by their colour are left out. Type names to be counted.";
  return h(
    ".column",
    Provisional(provisional),
    Section("All games", games, Table(players, { ...WINS, ...SHARE }), unnamed > 0 && Hint(note)),
    editions.map(Edition),
  );
}

/** @param {number[]} games */
function Provisional(games) {
  const links = games.map((id) => h("a.button", { href: `#game/${id}` }, `Game ${id}`));
  const why = "Two players named one ticket. Say who holds it, and the game is counted.";
  return games.length > 0 && Card("Not counted yet", Hint(why), h(".row", links));
}

/** @param {Api.Best} record */
function Holders(record) {
  const all = [record, ...(record.shared_with ?? [])];
  const names = all.map(({ name, marked }) => (marked ? `${name} (⚑ marked game)` : name));
  const more = names.length - MOST_NAMED;
  return h("bdi", listed(more > 1 ? [...names.slice(0, MOST_NAMED), `${more} others`] : names));
}

/** @type {(title: string, games: number, ...body: View[]) => View} */
const Section = (title, games, ...body) =>
  h("section.card.stack", h("div", h("h2", title), h("small", count(games, "finished game"))), body);

/** @param {Api.EditionStatistics} edition */
function Edition({ title, games, players, records }) {
  const scored = players.every(({ average }) => average !== null);
  const held = Object.keys(RECORDS).filter((figure) => records[figure]?.value > 0);
  /** @param {string} figure */
  const Record = (figure) => {
    const { value, game } = records[figure];
    const words = h("span", h("small", RECORDS[figure]), Holders(records[figure]));
    return h("a.button", { href: `#game/${game}` }, words, h("b", value));
  };
  return Section(
    title,
    games,
    Table(players, { ...WINS, ...(scored ? SCORES : {}) }),
    held.length > 0 && h(".records", held.map(Record)),
  );
}

/** @template {Api.Wins} T @param {T[]} players @param {Columns<T>} columns */
function Table(players, columns) {
  /** @param {T} player */
  const Row = (player) =>
    h(
      "tr",
      h("th", { scope: "row" }, h("bdi", player.name)),
      Object.values(columns).map((figure) => h("td", figure(player))),
    );
  const head = ["Player", ...Object.keys(columns)].map((title) => h("th", { scope: "col" }, title));
  return players.length > 0 && h("table.figures", h("thead", h("tr", head)), h("tbody", players.map(Row)));
}
