// What each phase tells the table and asks of it, from the first turn to the final score.
import { h } from "../../lib/dom.js";
import { listed } from "../../lib/words.js";
import { askFirst } from "../../shell/dialog.js";
import { finaleStep } from "../../shell/finale.js";
import { verdict } from "../../shell/score-sheet.js";
import { seatOf } from "../../shell/seats.js";
import { Button, Player, PlayerButton } from "../../shell/widgets.js";
import { Banner } from "./banner.js";
import { askToFinish } from "./finishing.js";
import { holderOf } from "./holder.js";
import { endTurn } from "./last-turn.js";
import { passengerScreens } from "./passenger-screens.js";
import { isTally, takingTurns, tallying } from "./turns.js";

const PRIMARY = { class: "primary" };

/** @param {Ride} app */
export function status(app) {
  const { phase, turn, owed, dealt } = app.state;
  /** @param {string} colour */
  const name = (colour) => app.player(colour).name;
  if (phase === "finished") return finaleStep(app) ? "The final count" : verdict(app);
  if (phase === "reveal") return dealt ? "Lift unpaid trains to finish" : "Time to count tickets";
  if (dealt?.step === "opening") return `Choosing tickets: ${listed(dealt.choosing.map(name))}`;
  if (dealt && turn && phase === "final-round") return `Final round: ${name(turn)}’s turn`;
  if (phase === "final-round") return `Final round: ${listed(owed.map(name))} to play`;
  if (turn) return `${name(turn)}’s turn`;
  return isTally(app) ? "Entering a finished board" : "Game in progress";
}

/** @param {Ride} app */
export function Prompt(app) {
  // A tally's screens have their own Next buttons, which a question does not replace.
  if (tallying(app)) return null;
  // The passenger and set-up prompts wait for open questions, whose map they would cover.
  const free = app.joined && !app.state.questions.some((question) => question.holds_finish);
  const offers = free && passengerScreens(app);
  return [offers && (offers.BoardingPrompt(app) ?? offers.SetUpPrompt(app)), PhasePrompt(app)];
}

/** @param {Ride} app */
function PhasePrompt(app) {
  const { phase, turn } = app.state;
  if (phase === "final-round") return FinalRound(app);
  if (finaleStep(app) && !app.atHome) {
    const watch = h("a.button.primary", { href: "#scores" }, "Watch");
    return Banner("watch", [h("p", "The final count has begun."), watch]);
  }
  if (!app.joined || phase === "finished") return null;
  if (phase === "reveal") return Reveal(app);
  if (!turn) return null;
  const end = Button("End turn", () => endTurn(app, turn));
  return Banner(`turn-${turn}`, [h("p", Player(app.player(turn)), " to play"), end]);
}

/**
 * A button for each player's last turn. Used ones stay, so that none slides under a finger.
 * @param {Ride} app
 */
function FinalRound(app) {
  const { players, owed } = app.state;
  /** @param {Named} player */
  const One = ({ colour, name }) => {
    const due = owed.includes(colour);
    return PlayerButton({ colour, name }, () => endTurn(app, colour), {
      class: due ? "chip" : "chip done",
      disabled: !due || !app.joined,
      "aria-label": due ? `End ${name}’s turn` : `${name} has played`,
    });
  };
  const claims = app.state.camera?.following ? "The camera sees claims. " : "";
  const help = app.joined ? `${claims}Touch whoever drew cards.` : "One last turn each.";
  return Banner(
    "final-round",
    [
      h("p", h("b", "Final round"), h("small", help)),
      app.joined && Button("Everyone has played", () => askToReveal(app)),
    ],
    h(".row", players.map(One)),
  );
}

/** @param {Ride} app */
function Reveal(app) {
  if (app.screen !== "tickets") {
    const enter = h("a.button.primary", { href: "#tickets" }, "Enter tickets");
    return Banner("reveal", [h("p", "Turns are over."), enter]);
  }
  // A guest must not say that the phone's own player is ready, or finish in the middle of a round.
  const { round, guest, covered } = holderOf(app);
  if (round || (app.seat && (guest || covered))) return null;
  if (seatOf(app, app.seat?.colour)?.ready === false) {
    const ready = () => app.send("/api/seat/ready", { ready: true });
    return Banner("ready", [h("p", "All of yours in?"), Button("I am ready", ready, PRIMARY)]);
  }
  const finish = Button("Finish and score…", () => askToFinish(app), PRIMARY);
  return Banner("finish", [h("p", "All in?"), finish]);
}

/** @param {Ride} app */
function askToReveal(app) {
  askFirst(app, {
    title: "Move on to tickets?",
    text: "This ends the turns. A forgotten claim can still be added.",
    yes: "Move on",
    async proceed() {
      if (await app.submit("/api/actions", { do: "reveal" })) location.hash = "tickets";
    },
  });
}

/** @param {Ride} app */
export function Menu(app) {
  return [
    passengerScreens(app)?.LayoutButton(app),
    takingTurns(app) && !isTally(app) && Button("End the game now…", () => askToReveal(app)),
  ];
}
