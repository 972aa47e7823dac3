/** @param {Ride} app */
export const takingTurns = (app) => ["playing", "final-round"].includes(app.state.phase);

/** @param {Ride} app */
export const isTally = (app) => app.state.options.turns === "tally";

/** Whether this phone is entering a finished board. @param {Ride} app */
export const tallying = (app) => app.joined && app.underWay && isTally(app);

/**
 * Whether the companion holds the cards of a game that is still under way.
 * @type {(app: Ride) => app is DealtRide}
 */
export const dealing = (app) => Boolean(app.state.dealt) && app.underWay;

/**
 * Whether this phone holds a hand. Just after a new deal, its seat may still be the last game's.
 * @type {(app: Ride) => app is SeatedRide}
 */
export const seated = (app) => Boolean(app.state.dealt && app.seat?.affordable);

/**
 * The tunnel being dug. A game that was ended in mid-turn still lists its last one.
 * @param {Ride} app
 */
export const openTunnel = (app) => (takingTurns(app) ? app.state.dealt?.tunnel : null);

/**
 * In a dealt game: whether it is this phone's turn, and has reached that step.
 * @param {Ride} app @param {Api.Awaiting} step
 */
export const myStep = ({ state, seat }, step) =>
  state.turn === seat?.colour && state.dealt?.step === step;

/**
 * Whether this phone may enter a turn of that player's now.
 * @param {Ride} app @param {Named} player
 */
export function mayPlay(app, { colour }) {
  if (!app.joined || !takingTurns(app)) return false;
  return !app.state.dealt || (app.state.turn === colour && myStep(app, "turn"));
}
