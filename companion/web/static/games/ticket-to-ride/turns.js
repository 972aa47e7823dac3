export const takingTurns = (app) => ["playing", "final-round"].includes(app.state.phase);

export const isTally = (app) => app.state.options.turns === "tally";

/** Whether this phone is entering a finished board. */
export const tallying = (app) => app.joined && app.underWay && isTally(app);

/** Whether the companion holds the cards of a game that is still under way. */
export const dealing = (app) => Boolean(app.state.dealt) && app.underWay;

/** The tunnel being dug. A game that was ended in mid-turn still lists its last one. */
export const openTunnel = (app) => (takingTurns(app) ? app.state.dealt?.tunnel : null);

/** In a dealt game: whether it is this phone's turn, and has reached that step. */
export const myStep = ({ state, seat }, step) =>
  Boolean(seat) && state.turn === seat.colour && state.dealt.step === step;

/** Whether this phone may enter a turn of that player's now. */
export function mayPlay(app, { colour }) {
  if (!app.joined || !takingTurns(app)) return false;
  return !app.state.dealt || (app.state.turn === colour && myStep(app, "turn"));
}
