import { h } from "../lib/dom.js";
import { Field, Form, Hint } from "./widgets.js";

/** @param {Joins} app @param {string} code */
async function join(app, code) {
  if (await app.submit("/api/join", { code })) app.change(app, { joined: true });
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

/** @param {Joins} app @param {string} why How the hint begins: what the code is needed for. */
export function JoinForm(app, why = "Anyone may watch. To play") {
  return Form(
    ({ code }) => join(app, code.trim()),
    Hint(`${why}, scan the table’s QR code, or type the code shown with it.`),
    Field("Table code", {
      name: "code",
      required: true,
      autocomplete: "off",
      autocapitalize: "none",
      spellcheck: "false",
    }),
    h("button.primary", "Join the table"),
  );
}

/** @param {Joins & Dialogs} app */
export const askForCode = (app) => app.open("Join the table", () => JoinForm(app));
