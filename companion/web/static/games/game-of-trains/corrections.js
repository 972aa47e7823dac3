// The ways into putting a game right, and correcting a wrongly taught ability.
import { Refusal } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { Button } from "../../shell/widgets.js";
import { AbilityChoice } from "./abilities.js";
import { openWithHistory } from "./dialogs.js";
import { Keypad } from "./keypad.js";

const correct = (app, fix) => app.submit("/api/corrections", fix);

/** Calls `open` with the dialogs that work a correction out, which are loaded on demand. */
export function putRight(app, open) {
  import("./mistyped.js").then(open, () =>
    app.refused(new Refusal("That screen did not load. Reload the page.")),
  );
}

export const openCorrectNumber = (app, colour) =>
  putRight(app, ({ openMistyped }) => openMistyped(app, colour));

// The change reaches back, so that a pair discarded by mistake returns, but never past a use of
// the card: that would reorder a train unasked.
function reteaching(lines, action) {
  const about = (line) => line.action.card === action.card && line.action.do !== "replace";
  const last = lines.filter(about).at(-1);
  if (last?.action.do === "teach") return { fix: "replace", entry: last.id, action };
  return { fix: "insert", after: last?.id ?? 0, action };
}

export function openCorrectAbility(app) {
  const keypad = new Keypad(app);
  const lesson = { do: "teach", card: null, ability: null };
  return openWithHistory(app, "Correct an ability", (lines) => {
    const { card } = lesson;
    if (!card) return [h("h3", "Which card?"), keypad.view({ take: (c) => (lesson.card = c) })];
    const choose = (ability) => correct(app, reteaching(lines, Object.assign(lesson, { ability })));
    return [
      h("h3", `Which ability is on card ${card}?`),
      AbilityChoice(choose, app.state.abilities[card]),
      app.dialog.refusal?.status === 409 &&
        Button("Change it from now on only", () => app.submit("/api/actions", lesson)),
    ];
  });
}
