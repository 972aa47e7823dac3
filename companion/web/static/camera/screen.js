import { h } from "../lib/dom.js";
import { phrase, tr, trc, trn } from "../lib/language.js";
import { colourName, titleOf } from "../lib/names.js";
import { capital, listed } from "../lib/words.js";
import { JoinForm } from "../shell/join.js";
import { Badge, Button, Card, Hint, TraceLink } from "../shell/widgets.js";
import { createPicture } from "./picture.js";

/** @type {Record<Api.CameraView["status"], [sign: string, title: string]>} */
const STATUS = {
  "no-camera": ["–", tr("This table has no camera")],
  trouble: ["✕", trc("camera", "Not ready")],
  "not-used": ["–", tr("Not used in this game")],
  "no-map": ["?", tr("Which board is on the table?")],
  searching: ["…", tr("Looking for the board")],
  "could-be-better": ["!", tr("Board found, but not ready")],
  ready: ["✓", trc("camera", "Ready")],
};
const AIMING = [
  tr("Hang the camera about a metre over the middle of the board, pointing straight down."),
  tr("Turn it so that its picture’s long side runs along the board’s long side."),
  tr("Light the board from one side, and take hands and boxes off it."),
  tr("Let go, and count to five. If it finds nothing, raise it by a hand’s width and try again."),
];
const TO_SEE = tr(
  "To see the camera’s view, scan the table’s QR code, or type the code shown with it.",
);
const MOST_NAMED = 2;

/** @type {{ board: string | null, picture: ReturnType<typeof createPicture> } | null} */
let shown = null;

/** @param {CameraPage} page */
export function Page(page) {
  const { silent, refusal } = page;
  return [
    h(
      "header",
      { class: silent && "stale" },
      h("img", { src: "/static/icon.svg", alt: "" }),
      h(".titles", h("h1", tr("Camera")), h("p", silent ? tr("Looking for the table…") : tr("Set-up"))),
      h("a.button", { href: "/" }, tr("Scoreboard")),
    ),
    h(
      "main",
      h(".column", Screen(page), refusal && h("p.refusal", { role: "alert" }, refusal.message)),
    ),
  ];
}

/** @param {CameraPage} page */
function Screen(page) {
  const { view, known, joined } = page;
  if (!view?.found) shown = null;
  if (known && !joined) return Card(tr("Join the table"), JoinForm(page, TO_SEE));
  if (!view) return !page.silent && Hint(tr("Asking the camera…"));
  if (view.status === "no-camera") return [Status(view), HowToAdd()];
  if (view.status === "not-used") return [Status(view), KnownBoards(page), TraceLink()];
  // The picture is first, so that advice which comes and goes does not move it.
  return [
    view.found && Picture(view, view.found),
    Status(view),
    view.found && Readings(view.found),
    !view.following && Boards(page, view),
    !view.found && view.board !== null && Aiming(),
  ];
}

/** @param {Api.CameraView} view */
function Status({ status, advice, following }) {
  const [sign, title] = STATUS[status];
  const next = following ? tr("You can play.") : tr("Start a game on it.");
  return h(
    "section.card.camera-status",
    { class: status, role: "status" },
    h("span.sign", { "aria-hidden": true }, sign),
    h(
      ".stack",
      h("h2", title),
      advice.map((text) => h("p", { key: text }, text)),
      status === "ready" && h("p", tr("It sees the whole board."), " ", next),
    ),
  );
}

/** @param {Api.CameraView} view @param {Api.FoundBoard} found */
function Picture({ board }, found) {
  if (shown?.board !== board) shown = { board, picture: createPicture(found.plan) };
  shown.picture.update(found);
  const about = found.picture ? tr("Live, and never stored.") : tr("Out of sight for a moment.");
  return h("section.card.camera-view", shown.picture.element, Hint(about));
}

/** The picture's key, which also says in words what is marked on it. @param {Api.FoundBoard} found */
function Readings({ plan, places }) {
  /** @param {Api.SeenPlace} seen */
  const name = ({ place }) => plan.tracks.find(({ id }) => id === place)?.name ?? `${place}`;
  /** @type {(sign: View, title: string, which: Api.SeenPlace[]) => View} */
  function Line(sign, title, which) {
    const where =
      which.length > MOST_NAMED ? trn("{n} place", "{n} places", which.length) : listed(which.map(name));
    return which.length > 0 && h("li", { key: title }, sign, h("p", h("b", title), ` ${where}`));
  }
  /** @param {string} text */
  const Sign = (text) => h("span.flag", { "aria-hidden": true }, text);
  /** @param {Api.SeenPlace["reading"]} wanted */
  const read = (wanted) => places.filter(({ reading }) => reading === wanted);
  /** @param {string} owner */
  function Owned(owner) {
    const theirs = read("sure").filter(({ colour }) => colour === owner);
    return Line(Badge(owner), `${capital(colourName(owner))}:`, theirs);
  }
  const owners = new Set(read("sure").flatMap(({ colour }) => colour ?? []));
  return Card(
    tr("What it reads"),
    places.length === 0 && h("p", tr("An empty board.")),
    h(
      "ul.camera-readings",
      Line(Sign("?"), tr("Not sure:"), read("unsure")),
      Line(Sign("½"), tr("Partly filled:"), read("partly")),
      Line(Sign("✕"), tr("Out of sight:"), read("hidden")),
      [...owners].sort().map(Owned),
    ),
    Hint(tr("Each thin frame should lie on a printed space.")),
  );
}

/** @param {CameraPage} page @param {Api.CameraView} view */
function Boards(page, { board }) {
  /** @param {Api.MeasuredBoard} one */
  const One = ({ id, edition, title }) =>
    Button(titleOf(title), () => page.choose(edition), { key: id, "aria-pressed": id === board });
  return Card(
    board !== null && tr("The board to look for"),
    h(".row", page.boards?.map(One)),
    Hint(tr("It knows only these boards. Once a game starts, it looks for that game’s.")),
    TraceLink(),
  );
}

/** @param {CameraPage} page */
function KnownBoards(page) {
  const boards = listed((page.boards ?? []).map(({ title }) => titleOf(title)));
  return Hint(tr("It knows the boards of {boards}.", { boards }));
}

function Aiming() {
  return Card(
    tr("Aiming it"),
    h("ol.camera-steps", AIMING.map((step) => h("li", step))),
    Hint(tr("There is no picture until the board is found, so that the room is never shown.")),
  );
}

function HowToAdd() {
  /** @type {(what: string, source: string) => View} */
  const Way = (what, source) => h("li", what, h("code", `--camera ${source}`));
  // eslint-disable-next-line no-restricted-syntax -- A command is the same in every language.
  const command = h("code", "ttr-companion serve");
  return Card(
    tr("Adding one"),
    h("p", tr("With a camera over the board, trains score as they are put down.")),
    h("p", phrase(tr("Start {command} with one of these:"), { command })),
    h(
      "ul.camera-steps",
      Way(tr("A Pi camera module:"), "pi"),
      Way(tr("A USB webcam:"), "0"),
      Way(tr("An old phone’s MJPEG stream:"), "http://ADDRESS"),
      Way(tr("None, to try it with --sim:"), "sim"),
    ),
    Hint(tr("To keep it, set “source” under [camera] in the config. See docs/camera.md.")),
  );
}
