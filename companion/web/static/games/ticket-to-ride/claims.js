import { h } from "../../lib/dom.js";
import { askForCode } from "../../shell/join.js";
import { Button, Hint, Player, PlayerButton } from "../../shell/widgets.js";
import { MapCard, liveMap } from "./board.js";
import { takeTurn } from "./last-turn.js";
import { Occupant, Parallels, between, likeliest, toll, waits } from "./tracks.js";
import { takingTurns } from "./turns.js";

const RIVALS_SHOWN = 4;

export function ClaimingMap(app) {
  // A list names its very track and gives no rivals. A finger on the map names only a route.
  const onTrack = (track, rivals) =>
    app.joined ? openClaim(app, rivals ? likeliest(app, track) : track, rivals) : askForCode(app);
  const picked = app.dialog?.picked;
  const map = liveMap(app, onTrack, picked ? { highlight: [picked.id] } : {});
  if (!takingTurns(app)) return MapCard(app, map, "The board as the game ended.");
  if (!app.joined) return MapCard(app, map, "You are watching. Join to claim routes.");
  return MapCard(app, map, invitation(app.edition), onTrack);
}

function invitation({ passengers, stations }) {
  if (passengers) return "Touch a route to claim it, or a passenger to move it.";
  if (stations) return "Touch a route to claim it, or a city to build a station.";
  return "To claim a route, touch it, then its player.";
}

function openClaim(app, track, rivals = []) {
  const Rival = (rival) => {
    const others = [track, ...rivals].filter((other) => other !== rival);
    const meant = likeliest(app, rival);
    const label = [between(rival.route), waits(app, meant) && Occupant(app, meant)];
    return Button(label, () => openClaim(app, meant, others), { key: rival.id });
  };
  app.open(between(track.route), () => [
    Claim(app, app.dialog.picked ?? track),
    rivals.length > 0 && Hint("Or did you mean a route beside it?"),
    rivals.length > 0 && h(".row.rivals", rivals.slice(0, RIVALS_SHOWN).map(Rival)),
  ]);
  app.change(app.dialog, { picked: track });
}

function Claim(app, track) {
  const { route } = track;
  const owner = app.player(app.state.owners[track.id]);
  const unconfirmed = app.state.unconfirmed.includes(track.id);
  // Trains that are on the board already took their turn when they were placed.
  const isPlaced = unconfirmed || waits(app, track);
  const open = isPlaced || (!owner && takingTurns(app));
  function claim({ colour }) {
    const action = { do: "claim", player: colour, route, track: track.track };
    const enter = () => app.submit("/api/actions", action);
    return isPlaced ? enter() : takeTurn(app, colour, enter);
  }
  const Claimant = (player) => PlayerButton(player, () => claim(player));
  return [
    Parallels(app, track),
    owner && h("p.owner", unconfirmed ? "Unconfirmed, for " : "Claimed by ", Player(owner)),
    !owner && !open && h("p", "Nobody claimed it."),
    open && [
      toll(track) !== "" && h("p.caution", toll(track)),
      h("h3", owner ? "Whose is it?" : "Who claims it?"),
      h(".row.big", app.state.players.map(Claimant)),
    ],
  ];
}
