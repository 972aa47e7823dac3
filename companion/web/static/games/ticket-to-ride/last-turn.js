// Asks before a touch uses up the turns of other people.
import { listed } from "../../lib/words.js";
import { askFirst } from "../../shell/dialog.js";
import { seatOf } from "../../shell/seats.js";

/**
 * The names of those who would lose their last turn if that player took theirs now.
 * @param {Ride} app @param {string} colour
 */
function skippedBy(app, colour) {
  const { owed, turn } = app.state;
  if (turn || owed.at(-1) !== colour) return [];
  return owed.slice(0, -1).map((other) => app.player(other).name);
}

/**
 * Calls `enter()` for a player's turn, but asks first if that would cost others their last one.
 * @param {Ride} app @param {string} colour @param {Back} enter
 */
export function takeTurn(app, colour, enter) {
  const skipped = skippedBy(app, colour);
  if (skipped.length === 0) return enter();
  return askFirst(app, {
    title: "End the final round?",
    text:
      `${app.player(colour).name} started it, and plays last. ` +
      `${listed(skipped)} would have no more turn.`,
    yes: "Everyone has played",
    proceed: enter,
  });
}

/**
 * Ends a player's turn, and asks first if it is someone else's. A phone with no seat is shared by
 * those who have none, so it asks about their last turns only.
 * @param {Ride} app @param {string} colour
 */
export function endTurn(app, colour) {
  const last = app.state.phase === "final-round";
  // An ordinary turn comes round again, and a question left open must not end the next one.
  const seen = last ? {} : { as_of: app.asOf };
  const end = () => app.submit("/api/actions", { do: "end-turn", player: colour, ...seen });
  const own = app.seat ? app.seat.colour === colour : !last && !seatOf(app, colour)?.present;
  if (own || skippedBy(app, colour).length > 0) return takeTurn(app, colour, end);
  const { name } = app.player(colour);
  return askFirst(app, {
    title: `End ${name}’s ${last ? "last turn" : "turn"}?`,
    text: `Only if ${name} has just drawn cards or tickets.`,
    yes: "End the turn",
    proceed: end,
  });
}
