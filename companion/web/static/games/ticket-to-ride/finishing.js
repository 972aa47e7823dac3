// The dialog that finishes a game. Whatever holds it up, it offers a way to the score sheet.
import { h } from "../../lib/dom.js";
import { count, listed } from "../../lib/words.js";
import { Button, Hint, Player } from "../../shell/widgets.js";
import { isTally } from "./turns.js";

const PRIMARY = { class: "primary" };

/** @param {Ride} app */
const otherPhonesNotReady = (app) =>
  app.state.seats.filter(({ colour, ready }) => !ready && colour !== app.seat?.colour);

/** @param {Ride} app */
async function finish(app, extra = {}) {
  // Taken first, since the answer to “ready” may bring moves that this player has not seen.
  const as_of = app.asOf;
  // Whoever finishes is ready.
  if (app.seat && !(await app.send("/api/seat/ready", { ready: true }))) return;
  if (await app.submit("/api/actions", { do: "finish", as_of, ...extra })) location.hash = "";
}

/** @type {RidePart<[Rider]>} */
function Progress(app, player) {
  /** @param {number} number @param {string} noun */
  const Count = (number, noun) =>
    h("span", { class: !number && "few" }, number ? count(number, noun) : `no ${noun}s`);
  // The public count includes tickets entered twice, so a seat shows its own true count.
  const own = app.seat?.colour === player.colour ? app.seat.tickets : null;
  const tickets = Count(own?.length ?? player.tickets_entered, "ticket");
  const tokens =
    isTally(app) && app.edition.passengers && Count(player.merchandise_tokens ?? 0, "token");
  return h("li", Player(player), h("span", tickets, tokens && [", ", tokens]));
}

/** @param {Ride} app */
export function askToFinish(app) {
  app.open("Finish and score?", () => {
    const unready = otherPhonesNotReady(app);
    const awaited = unready.map(
      ({ name, present }) => `${name}’s phone${present ? "" : " (asleep or away)"}`,
    );
    const open = app.state.questions.filter((question) => question.holds_finish);
    const clear = awaited.length === 0 && open.length === 0;
    const override = () => finish(app, { override: true });
    const counts = [
      h("ul.progress", app.state.players.map((player) => Progress(app, player))),
      Hint("Everyone’s tickets will be shown."),
    ];
    // An absent phone cannot answer, though its player may have used one that was passed round.
    if (open.length === 0 && !clear && !unready.some(({ present }) => present)) {
      const those = unready.length === 1 ? "that phone" : "those phones";
      const advice = "If their tickets are all counted above, there is no need to wait.";
      return [
        counts,
        h("p.caution", `Not ready: ${listed(awaited)}. ${advice}`),
        Button(`Finish without ${those}, and tell everyone`, override, PRIMARY),
      ];
    }
    return [
      counts,
      awaited.length > 0 && h("p.caution", `Waiting for ${listed(awaited)} to be ready.`),
      open.length > 0 && h("p.caution", `The score may be wrong. ${open[0].text}`),
      open.length > 0
        ? Button(`Answer ${count(open.length, "question")} first`, () => app.close(), PRIMARY)
        : Button("Finish and score", () => finish(app), clear ? PRIMARY : {}),
      (!clear || app.dialog?.refusal?.status === 409) &&
        Button("Finish anyway, and tell everyone", override),
    ];
  });
}
