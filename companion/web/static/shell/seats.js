import { h } from "../lib/dom.js";
import { capital } from "../lib/words.js";
import { isComputer, people } from "./dealing.js";
import { askFirst } from "./dialog.js";
import { hasGame } from "./family.js";
import { Button, Card, Field, Form, Hint, Player, PlayerButton } from "./widgets.js";

export const LONGEST_NAME = 20;
const TAKING_OVER = "Another phone sits there. It will lose the seat, and everyone will be told.";
// Lets the server recognise this phone if its answer, with the seat's cookie, was lost.
const secret = crypto.getRandomValues(new Uint32Array(4)).join("-");

/** @param {Connected} app @param {string} [colour] */
export const seatOf = (app, colour) => app.state.seats.find((seat) => seat.colour === colour);

/** The player's name, or "" if it is only their colour. @param {Named} player */
export const typedName = ({ colour, name }) => (name === capital(colour) ? "" : name);

/** Whether statistics count two names as one. @param {string} a @param {string} b */
export const sameName = (a, b) => folded(a) === folded(b);
/** @param {string} name */
const folded = (name) => name.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase();

/** A caution if two of these players have one name. @param {Named[]} players */
export function Namesakes(players) {
  const twin = players.find((a) => players.some((b) => a !== b && sameName(a.name, b.name)));
  if (!twin) return null;
  const advice = "Add an initial, so that each keeps their own statistics.";
  return h("p.caution", `Two players are called ${twin.name}. ${advice}`);
}

/** @param {Connected} app @param {object} request */
async function sit(app, request) {
  if (await app.submit("/api/seats", { ...request, secret })) app.seatChanged();
}

/**
 * Says what sitting in that player's seat would uncover, if anything.
 * @param {Connected} app @param {string} colour
 */
function uncovering(app, colour) {
  const player = app.player(colour);
  if (!player || !hasGame(app) || !app.underWay || app.seat?.colour === colour) return null;
  const secrets = app.family.secretsOf(app, colour);
  return secrets && `This phone will show ${player.name}’s ${secrets}, and everyone will be told.`;
}

/**
 * Whether another phone has that seat. Between games, one that is absent gives way.
 * @param {Connected} app @param {string} colour
 */
function isHeld(app, colour) {
  const seat = seatOf(app, colour);
  return Boolean(seat && app.seat?.colour !== colour && (seat.present || app.underWay));
}

/**
 * Seats this phone. It asks first if that unseats another, or uncovers a secret.
 * @param {Connected} app @param {Named} player
 */
export function takeSeat(app, { colour, name }) {
  if (isHeld(app, colour)) {
    return askFirst(app, {
      title: `Take over ${name}’s seat?`,
      text: TAKING_OVER,
      yes: "Take over",
      proceed: () => sit(app, { colour, take_over: true }),
    });
  }
  const text = uncovering(app, colour);
  const proceed = () => sit(app, { colour });
  if (!text) return proceed();
  return askFirst(app, { title: `Are you ${name}?`, text, yes: `I am ${name}`, proceed });
}

/**
 * Asks before a phone sits down under another name than the colour has: it may be the wrong colour.
 * @param {Connected} app @param {Named} player @param {Named & { take_over: boolean }} request
 */
function askToReplace(app, { colour, name: was }, request) {
  const { name } = request;
  const proceed = () => sit(app, request);
  if (app.underWay) {
    const text = `${was} plays ${colour}. Their turns and their result would go to ${name}.`;
    return askFirst(app, { title: `Rename ${was}?`, text, yes: `Rename to ${name}`, proceed });
  }
  const text = `${name} would play ${colour} in the next game, in place of ${was}.`;
  return askFirst(app, { title: `Take ${was}’s place?`, text, yes: `Play ${colour}`, proceed });
}

/**
 * Asks for the player's name, and seats this phone.
 * @param {Connected} app @param {Named} player
 */
function askName(app, player) {
  const { colour } = player;
  const own = app.seat?.colour === colour;
  let takingOver = isHeld(app, colour);
  /** @type {Submit} */
  const submit = ({ name }) => {
    const request = { colour, name: name.trim() || capital(colour), take_over: takingOver };
    const now = holder(app, colour);
    const replaces = !own && typedName(now) && !sameName(now.name, request.name);
    // A seat on another phone has its own warning, which is enough where nobody is renamed.
    const asks = isHeld(app, colour) ? takingOver && app.underWay : true;
    return replaces && asks ? askToReplace(app, now, request) : sit(app, request);
  };
  const view = () => {
    // If someone else sat down meanwhile, the first try is refused and only the next takes over.
    takingOver ||= app.dialog?.refusal?.status === 409 && isHeld(app, colour);
    const caution = takingOver ? TAKING_OVER : uncovering(app, colour);
    return Form(
      submit,
      caution && h("p.caution", caution),
      Field("Your name", {
        name: "name",
        value: typedName(player),
        placeholder: capital(colour),
        maxlength: LONGEST_NAME,
        autofocus: !typedName(player),
        autocomplete: "off",
        autocapitalize: "words",
        enterkeyhint: "go",
      }),
      h("button.primary", own ? "Save" : takingOver ? "Take over" : "Sit down"),
    );
  };
  app.open(Player({ colour, name: `You play ${colour}` }), view, { outlastsGame: true });
}

/**
 * Whose colour it is: its seat's, or else its player's.
 * @param {Connected} app @param {string} colour
 */
function holder(app, colour) {
  const player = isComputer(app, colour) ? null : app.player(colour);
  return { colour, name: (seatOf(app, colour) ?? player)?.name ?? capital(colour) };
}

/**
 * A button for each colour, each always in the same place whoever sits down.
 * @param {Connected} app @param {string[]} colours
 */
export function Colours(app, colours) {
  /** @param {string} colour */
  const One = (colour) => {
    const player = holder(app, colour);
    const held = isHeld(app, colour);
    return PlayerButton(player, () => askName(app, player), {
      class: held ? "chip taken" : "chip",
      "aria-label": `Sit as ${colour}${typedName(player) && `: ${player.name}`}`,
      "aria-description": held ? "Taken" : null,
      "aria-pressed": app.seat?.colour === colour,
    });
  };
  return h(".colours", colours.map(One));
}

/** @param {Connected} app */
export async function leaveSeat(app) {
  if (await app.send("/api/seat/leave")) app.seatChanged();
}

/** Tells this phone that its seat was taken over, until someone says so. @param {Connected} app */
export function SeatLost(app) {
  if (!app.seatLost) return null;
  const read = Button("I have read this", () => app.send("/api/seat/read", { as_of: null }));
  return h(
    "section.prompt.warning",
    { key: "seat-lost", "aria-label": "Seat taken over" },
    h("p", { role: "alert" }, app.seatLost),
    h(".row", read),
  );
}

/** @param {App} app */
export function SeatCard(app) {
  const me = seatOf(app, app.seat?.colour);
  if (me) {
    return Card(
      "Your seat",
      Player(me),
      h(
        ".row",
        Button("Change name…", () => askName(app, me)),
        Button("Leave the seat", () => leaveSeat(app)),
      ),
    );
  }
  return Card(
    "Take a seat",
    Hint("Only your own phone can show what you keep secret. Which player are you?"),
    h(
      ".row",
      people(app)
        .map(({ colour }) => holder(app, colour))
        .map((player) => PlayerButton(player, () => takeSeat(app, player))),
    ),
  );
}
