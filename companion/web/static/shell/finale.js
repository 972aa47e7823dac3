import { Button } from "./widgets.js";

const skipped = (app) => app.keep("finale", () => ({ run: null }));

/** The step on show. While there is one, no view may give away the result. */
export function finaleStep(app) {
  const { finale } = app.state;
  return finale && finale.run !== skipped(app).run ? finale : null;
}

/** With the code it skips for the whole table, and without for this screen. */
export function SkipButton(app) {
  const skip = () =>
    app.joined
      ? app.send("/api/finale/skip")
      : app.change(skipped(app), { run: app.state.finale.run });
  // Rematch comes to lie where this was.
  return Button("Skip to the result", skip, { class: "skip", "data-single-touch": "" });
}

export function ReplayButton(app) {
  const play = () => {
    app.change(skipped(app), { run: null });
    scrollTo(0, 0);
    app.send("/api/finale/play");
  };
  return app.joined && Button("Play the finale again", play);
}
