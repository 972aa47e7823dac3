// What the dialogs that correct a game share.
import { get } from "../../lib/api.js";
import { Button } from "../../shell/widgets.js";

/** A Back button. It ignores a double touch, whose second half could make the change behind it. */
export const Back = (back) => Button("Back", back, { "data-single-touch": "" });

/** Fetches the whole history, and opens `view(lines)` in a dialog. */
export async function openWithHistory(app, title, view) {
  try {
    const lines = await get(`/api/games/${app.state.game}/history`);
    app.open(title, () => view(lines));
  } catch (error) {
    app.refused(error);
  }
}
