import { loadStyles } from "../../lib/dom.js";
import { tr, trc } from "../../lib/language.js";
import { Button } from "../../shell/widgets.js";
import { openCorrectAbility, openCorrectNumber } from "./corrections.js";
import { openEnrolment } from "./stickers.js";
import { Table } from "./table.js";

export { checklist } from "./checklist.js";
export { Correct } from "./editors.js";
export { Prompt, status } from "./prompt.js";
export { SimPanel } from "./simulated.js";

const STYLES = ["./train.css", "./table.css", "./prompt.css", "./dialogs.css"];
export const ready = Promise.all(STYLES.map((path) => loadStyles(new URL(path, import.meta.url))));

/** @type {GameOption[]} */
export const options = [];
export const noSecrets = true;
/** @type {(app: Trains, colour: string, name: string) => string | null} */
export const seatCaution = (app, _colour, name) =>
  app.state.dealt
    ? tr("This phone will show {name}’s cards, and everyone will be told.", { name })
    : null;
export const screens = [{ id: "trains", title: trc("tab", "Trains"), view: Table }];

/** @param {Trains} app */
export const Menu = (app) =>
  !app.state.dealt && [
    Button(tr("Correct a number…"), () => openCorrectNumber(app)),
    Button(tr("Correct an ability…"), () => openCorrectAbility(app)),
    Button(tr("Card stickers…"), () => openEnrolment(app)),
  ];
