import { listed } from "../../lib/words.js";
import { askFirst } from "../../shell/dialog.js";

/**
 * Calls `enter()` for a player's turn, but asks first if that would cost others their last one.
 * @param {Ride} app @param {string} colour @param {Back} enter
 */
export function takeTurn(app, colour, enter) {
  const { owed, turn } = app.state;
  const skipped = owed.slice(0, -1).map((other) => app.player(other).name);
  if (turn || owed.at(-1) !== colour || skipped.length === 0) return enter();
  return askFirst(app, {
    title: "End the final round?",
    text:
      `${app.player(colour).name} started it, and plays last. ` +
      `${listed(skipped)} would have no more turn.`,
    yes: "Everyone has played",
    proceed: enter,
  });
}
