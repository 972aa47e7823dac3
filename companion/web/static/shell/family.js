import { Refusal } from "../lib/api.js";

/**
 * A family of games is the folder games/NAME/. Its index.js exports:
 *
 *   ready         a promise that its styles have loaded
 *   options       for a new game, each {name, title} with `choices` ([{value, title, about}], the
 *                 first being the box's own) or `number` ({min, max}); `house: true` tucks it away
 *   checklist({edition, options, players})
 *                 optional: the steps of setting up, as sentences; the last says who starts
 *   screens       tabs, the first being home: {id, title or title(app), view(app)}
 *   status(app)   a line for the header
 *   Prompt(app)   what the game asks of the table now, or null
 *   Menu(app)     its buttons under More
 *   Correct       for correct.js: `Edits(app, action, replace)`, the ways to change a turn;
 *                 `add(app, player, place)`, which asks for a forgotten one; and `figure`
 *                 ({name, title}), the player's field that a preview compares; and optionally
 *                 `Refits`, the ways to put back a part of a turn that a correction dropped
 *   showTracks(app, ids)
 *                 optional: brings those tracks into view
 *   noSecrets     optional: true if a phone has no reason to take a seat, unless the game is dealt
 *   tallying(app) optional: true while a finished game is being entered, when no seat is offered
 *   SimPanel(app) optional: what the virtual table adds for a game with no board
 *
 * Beside it, a family with a map has a big-screen.js for the table screen, which exports:
 *
 *   BigScreen(app, asked)
 *                 the whole screen, with a place for the questions and warnings in `asked`
 *   news(app)     what is worth saying aloud now, as {name: sentence}
 */
export async function loadFamily(name) {
  const family = await import(`../games/${name}/index.js`).catch((error) => {
    console.warn(error);
    throw new Refusal("This game’s screens did not load. Reload the page.");
  });
  await family.ready;
  return family;
}
