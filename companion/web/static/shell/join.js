import { h } from "../lib/dom.js";
import { tr } from "../lib/language.js";
import { unfinished } from "../lib/stored.js";
import { Field, Form, Hint } from "./widgets.js";

const typed = unfinished("code");

/** @param {Joins} app @param {string} code */
async function join(app, code) {
  if (!(await app.submit("/api/join", { code }))) return;
  typed.write(null, null);
  app.notices?.dropRefusals();
  app.change(app, { joined: true });
}

/**
 * Joins by the QR code's address, and takes the code off the screen and out of the history.
 * @param {Joins} app
 */
export async function joinFromAddress(app) {
  const code = new URLSearchParams(location.hash.slice(1)).get("code");
  if (code === null) return;
  history.replaceState(null, "", location.pathname + location.search);
  await join(app, code);
}

const TO_PLAY = tr(
  "Anyone may watch. To play, scan the table’s QR code, or type the code shown with it.",
);
// Scanning would open the browser, whose cookies an iPhone keeps from its home screen's apps.
const ONCE_MORE = tr(
  "On the home screen, this app needs the table code once more. Type it in: any phone that has " +
    "joined shows it under Invite, and so does your browser.",
);

export const isOnHomeScreen = () => matchMedia("(display-mode: standalone)").matches;

/** @param {Joins} app @param {string} hint Says what the code is needed for, and where it is. */
export function JoinForm(app, hint = TO_PLAY) {
  return Form(
    ({ code }) => join(app, code.trim()),
    Hint(isOnHomeScreen() ? ONCE_MORE : hint),
    Field(tr("Table code"), {
      name: "code",
      value: typed.read(null) ?? "",
      oninput: ({ target }) => typed.write(null, target.value),
      required: true,
      autocomplete: "off",
      autocapitalize: "none",
      spellcheck: "false",
    }),
    h("button.primary", tr("Join the table")),
  );
}

/** @param {Joins & Dialogs} app */
export const askForCode = (app) => app.open(tr("Join the table"), () => JoinForm(app));
