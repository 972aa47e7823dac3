import { MapCard, between, liveMap, toll, trackOf } from "../games/ticket-to-ride/board.js";
import { Passengers } from "../games/ticket-to-ride/passengers.js";
import { Standings } from "../games/ticket-to-ride/scores.js";
import { takingTurns } from "../games/ticket-to-ride/turns.js";
import { h } from "../lib/dom.js";
import { askFirst } from "../shell/dialog.js";
import { RecentTurns } from "../shell/history.js";
import { askForCode } from "../shell/join.js";
import { FirstGame, Hero, PhotoLink } from "../shell/welcome.js";
import { Button, Player, tint } from "../shell/widgets.js";
import { sound } from "./sound.js";

const withCode = (app, action) => (target) => (app.joined ? action(target) : askForCode(app));

export function Welcome(app, sample) {
  const text =
    "Start a game below. Then touch a track to place trains, and tap a card to claim it.";
  const hero = Hero("The virtual table", text, SampleButton(app, sample));
  return h(".column", hero, PhotoLink(), FirstGame(app));
}

export function Table(app, hands, sample) {
  const { edition, family } = app;
  if (edition.board) return Board(app, hands, sample);
  return h(".stack", family.screens[0].view(app), family.SimPanel?.(app));
}

function Board(app, hands, sample) {
  const onTrack = withCode(app, (track) => hands.toggle(track));
  const map = liveMap(app, onTrack, { trains: hands.trains });
  hands.onPixels = (pixels) => map.setPixels(pixels);
  const finished = app.state.phase === "finished";
  return h(
    ".spread",
    finished && h(".lead", Standings(app)),
    h(
      ".wide",
      MapCard(app, map, nextStep(app, sample), onTrack),
      !app.state.dealt && [Cards(app, hands), Toll(app)],
      Tools(app, hands, sample),
    ),
    !finished && h(".lead", Standings(app)),
    h(".rest", Passengers(app), RecentTurns(app)),
  );
}

function nextStep(app, sample) {
  const { waiting, missing, strays, dealt, questions } = app.state;
  if (sample.playing) return "A fresh game between three computers, placed and tapped for you.";
  if (!takingTurns(app)) return "Turns are over, so the sensors rest.";
  if (waiting.length && dealt) return `${between(waiting.at(-1).route)}: pay, or lift the trains.`;
  if (waiting.length) return `${between(waiting.at(-1).route)}: now tap its player’s card.`;
  if (strays.length) return "Touch the flashing tracks to lift their trains.";
  if (missing.length) return "Touch the flashing tracks to put their trains back.";
  if (questions.some(({ kind }) => kind === "unplaced")) {
    return "Touch the pulsing track to place the computer’s trains.";
  }
  return "Touch a track to place or lift trains.";
}

function Toll(app) {
  const last = app.state.waiting.at(-1);
  const text = last && toll(trackOf(app, last.id));
  return text ? h("p.caution", text) : null;
}

function Cards(app, hands) {
  const One = (player) =>
    Button(
      Player(player),
      withCode(app, () => hands.tap(player.colour)),
      {
        key: player.colour,
        style: tint(player.colour),
        "aria-label": `Tap ${player.name}’s card`,
      },
    );
  return h(".cards", { class: app.state.waiting.length > 0 && "due" }, app.state.players.map(One));
}

function SampleButton(app, sample) {
  if (!sample.playing) {
    return Button(
      "Watch computers play",
      withCode(app, () => sample.start()),
      { class: "gold" },
    );
  }
  return Button(sample.stopping ? "Stopping…" : "Stop the sample", () => sample.stop(), {
    class: "gold running",
    style: { "--progress": `${sample.progress * 100}%` },
  });
}

function Tools(app, hands, sample) {
  const clear = () => {
    app.close();
    hands.clear();
  };
  const askToClear = () =>
    askFirst(app, {
      title: "Lift every train?",
      text: "Scores stay as they are, and the lights will ask for the claimed tracks back.",
      yes: "Lift them",
      proceed: clear,
    });
  const claimed = takingTurns(app) && Object.keys(app.state.owners).length > 0;
  return h(
    ".row.tools",
    SampleButton(app, sample),
    Button("Clear board", withCode(app, claimed ? askToClear : clear), {
      disabled: sample.playing,
    }),
    Button(sound.on ? "Mute" : "Unmute", () => app.change(sound, { on: !sound.on })),
  );
}
