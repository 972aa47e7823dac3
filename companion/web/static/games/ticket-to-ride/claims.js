import { h } from "../../lib/dom.js";
import { askForCode } from "../../shell/join.js";
import { Button, Hint, Player, PlayerButton } from "../../shell/widgets.js";
import { MapCard, between, describe, liveMap, toll } from "./board.js";
import { takingTurns } from "./turns.js";

const RIVALS_SHOWN = 4;

export function ClaimingMap(app) {
  const onTrack = (track, rivals = []) =>
    app.joined ? openClaim(app, track, rivals) : askForCode(app);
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

function openClaim(app, track, rivals) {
  const Rival = (rival) => {
    const others = [track, ...rivals].filter((other) => other !== rival);
    return Button(between(rival.route), () => openClaim(app, rival, others), { key: rival.id });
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
  const claim = (player) =>
    app.submit("/api/actions", { do: "claim", player: player.colour, route, track: track.track });
  const Claimant = (player) => PlayerButton(player, () => claim(player));
  return [
    Parallels(app, track),
    owner && h("p.owner", "Claimed by ", Player(owner)),
    !owner && !takingTurns(app) && h("p", "Nobody claimed it."),
    !owner &&
      takingTurns(app) && [
        toll(track) !== "" && h("p.caution", toll(track)),
        h("h3", "Who claims it?"),
        h(".row.big", app.state.players.map(Claimant)),
      ],
  ];
}

// Side-by-side tracks are closer together than a finger is wide.
export function Parallels(app, picked) {
  const tracks = app.edition.board.tracks.filter((t) => between(t.route) === between(picked.route));
  if (tracks.length === 1) return Hint(describe(picked));
  const One = (track) =>
    Button(
      h("span", `Track ${track.track}`, h("small", describe(track))),
      () => app.change(app.dialog, { picked: track, refusal: null }),
      { "aria-pressed": track === picked },
    );
  return h(".row.parallels", tracks.map(One));
}
