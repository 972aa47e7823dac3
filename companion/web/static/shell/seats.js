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
 * Seats this phone. It asks first if that unseats another, or uncovers a secret.
 * @param {Connected} app @param {Named} player
 */
export function takeSeat(app, { colour, name }) {
  if (seatOf(app, colour)) {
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
 * Asks for the player's name, and seats this phone.
 * @param {Connected} app @param {Named} player
 */
function askName(app, player) {
  const { colour } = player;
  const own = app.seat?.colour === colour;
  let takingOver = !own && Boolean(seatOf(app, colour));
  /** @type {Submit} */
  const submit = ({ name }) =>
    sit(app, { colour, name: name.trim() || capital(colour), take_over: takingOver });
  const view = () => {
    // If someone else sat down meanwhile, the first try is refused and only the next takes over.
    takingOver ||= app.dialog?.refusal?.status === 409 && !own && Boolean(seatOf(app, colour));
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
 * A button for each colour, each always in the same place whoever sits down.
 * @param {Connected} app @param {string[]} colours
 */
export function Colours(app, colours) {
  /** @param {string} colour */
  const One = (colour) => {
    const seat = seatOf(app, colour);
    const last = isComputer(app, colour) ? null : app.player(colour);
    const { name } = seat ?? last ?? { name: capital(colour) };
    const own = app.seat?.colour === colour;
    return PlayerButton({ colour, name }, () => askName(app, { colour, name }), {
      class: seat && !own ? "chip taken" : "chip",
      "aria-label": `Sit as ${colour}${typedName({ colour, name }) && `: ${name}`}`,
      "aria-description": seat && !own ? "Taken" : null,
      "aria-pressed": own,
    });
  };
  return h(".colours", colours.map(One));
}

/** @param {Connected} app */
export async function leaveSeat(app) {
  if (await app.send("/api/seat/leave")) app.seatChanged();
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
      people(app).map((player) => PlayerButton(player, () => takeSeat(app, player))),
    ),
  );
}
