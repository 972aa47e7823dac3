// The tracer's last step: what the check finds, making the edition, and what to do with it then.
import { asRefusal, post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { kept } from "../lib/kept.js";
import { tr, trn } from "../lib/language.js";
import { askFirst } from "../shell/dialog.js";
import { Button, Card, Hint } from "../shell/widgets.js";
import { addressOf } from "./address.js";
import { DownloadLink, PlayButton, mapSize } from "./editions.js";
import { editorOf } from "./editor.js";
import { Fetched, playable } from "./fetched.js";
import { photoFaults } from "./photo-faults.js";
import { NeedsPhoto } from "./photo.js";
import { doubtfulRules } from "./rules.js";
import { CHECK_CORNERS, otherSize } from "./size.js";
import { slowly } from "./slow.js";
import { oddity, ticketName } from "./ticket-form.js";
import { unaddedTicket } from "./tickets.js";

/** `checked` is the revision that the check was last asked about. */
const stateOf = kept((/** @type {Tracing} */ session) => ({
  check: new Fetched(session.app, () => slowly(`${session.path}/check`)),
  checked: -1,
  busy: false,
}));

/** @type {TraceScreen} */
export function Finish(app, session) {
  if (!session.saved.picture && !session.draft.cities.length) return NeedsPhoto(session);
  const state = stateOf(session);
  const { revision, edition } = session.saved;
  if (session.isSaved && state.checked !== revision) {
    state.checked = revision;
    state.check.load();
  }
  const editor = editorOf(session);
  const { survey } = editor;
  survey.update();
  const faults = [...photoFaults(editor), ...(otherSize(editor) ? [CHECK_CORNERS] : [])];
  const searching = Boolean(session.saved.picture) && !survey.found && !survey.refusal;
  const done = session.isSaved && edition?.up_to_date;
  /** @param {Api.TracingCheck} check */
  const Checked = (check) => {
    // A ticket's place in an older list may be another's now.
    if (!session.isSaved || check.revision < revision) return !done && Hint(tr("Checking…"));
    // The photo may yet show that all of it is out of place.
    if (searching) return Hint(tr("Searching the photo for cities and spaces…"));
    const warnings = [
      ...doubtfulRules(app, session),
      ...unaddedTicket(session),
      ...forgotten(survey),
      ...oddTickets(session.draft, check),
      ...check.warnings,
    ];
    return [
      Findings(session, tr("To put right"), check.mistakes, "mistakes"),
      !done && check.mistakes.length === 0 && Ready(app, session, warnings.length > 0, faults.length > 0),
      Findings(session, tr("Worth a look"), warnings, "warnings"),
    ];
  };
  return h(
    ".column",
    { mount: () => playable(app).load() },
    Faults(session, faults),
    done && Done(app, session, edition.id),
    state.check.view(Checked),
  );
}

/** @type {(session: Tracing, faults: string[]) => View} */
const Faults = (session, faults) =>
  faults.length > 0 &&
  Card(
    tr("Check the photo first"),
    faults.map((text) => h("p.refusal", { role: "alert" }, text)),
    h("a.button.primary", { href: addressOf(session.id, "photo") }, tr("Back to the photo")),
  );

/**
 * What the photo shows and the draft lacks, which the table's check cannot know.
 * @type {(survey: Editor["survey"]) => Api.TracingFinding[]}
 */
function forgotten({ refusal, loose: { dots, spaces } }) {
  /** @type {[unknown, string, "cities" | "tracks"][]} */
  const possible = [
    [refusal, tr("The photo could not be searched, so nothing forgotten is pointed out."), "tracks"],
    [dots.length, trn("The photo seems to show {n} more city.", "The photo seems to show {n} more cities.", dots.length), "cities"],
    [
      spaces.length,
      trn(
        "The photo seems to show {n} space that no route covers. Is a route missing?",
        "The photo seems to show {n} spaces that no route covers. Is a route missing?",
        spaces.length,
      ),
      "tracks",
    ],
  ];
  return possible.filter(([holds]) => holds).map(([, text, kind]) => ({ text, place: { kind } }));
}

/**
 * Points that do not fit the shortest way are a slip, in the ticket or in a route.
 * @type {(draft: Api.Draft, check: Api.TracingCheck) => Api.TracingFinding[]}
 */
function oddTickets(draft, { mistakes }) {
  return (draft.tickets ?? []).flatMap((ticket, index) => {
    const told = mistakes.some(({ place }) => place.kind === "ticket" && place.index === index);
    const odd = !told && oddity(draft, ticket);
    return odd ? { text: `${ticketName(draft, ticket)} · ${ticket.points}: ${odd}`, place: { kind: "ticket", index } } : [];
  });
}

/** @param {Tracing} session @param {Api.TracingFinding["place"]} place */
function addressAt({ id }, place) {
  switch (place.kind) {
    case "city":
      return addressOf(id, "cities", place.id);
    case "track":
      return addressOf(id, "routes", place.id);
    case "ticket":
      return addressOf(id, "tickets", place.index);
    case "rule":
      return addressOf(id, "rules", place.key);
    default:
      return addressOf(id, place.kind === "tracks" ? "routes" : place.kind);
  }
}

/** @param {Tracing} session @param {string} title @param {Api.TracingFinding[]} findings @param {string} look */
function Findings(session, title, findings, look) {
  /** @param {Api.TracingFinding} finding */
  const One = ({ text, place }) =>
    h("li", h("a.button.form-row", { href: addressAt(session, place) }, h("span", text), h("b", { "aria-hidden": true }, "›")));
  return findings.length > 0 && Card(title, h("ul.form-rows.findings", { class: look }, findings.map(One)));
}

/** What there is, to compare with the box. @param {Api.Draft} draft */
function Counts({ cities, tracks, tickets }) {
  const counts = [
    mapSize({ cities: cities.length, tracks: tracks.length }),
    tickets && trn("{n} ticket", "{n} tickets", tickets.length),
  ];
  return h("p", counts.filter(Boolean).join(" · "));
}

/** @param {Phone} app @param {Tracing} session @param {boolean} warned @param {boolean} doubted */
function Ready(app, session, warned, doubted) {
  const again = session.saved.edition;
  const look = { class: !doubted && "primary", disabled: stateOf(session).busy };
  return Card(
    doubted ? tr("If you are sure that it is right") : tr("No mistakes found"),
    Counts(session.draft),
    again && h("p.caution", tr("New games do not have your latest changes yet.")),
    Button(again ? tr("Update the edition") : tr("Make the edition"), () => finish(app, session), look),
    warned && h("p", tr("Look at the warnings below first: a wrong route gives wrong scores.")),
    Hint(tr("You can come back and change it at any time.")),
  );
}

/** @param {Phone} app @param {Tracing} session */
async function finish(app, session, overwrite = false) {
  const state = stateOf(session);
  if (state.busy) return;
  app.change(state, { busy: true });
  try {
    await session.command(async (revision) => session.adopt(await post(`${session.path}/finish`, { revision, overwrite })));
  } catch (error) {
    const { message, answer } = asRefusal(error);
    const proceed = () => {
      app.close();
      finish(app, session, true);
    };
    if (answer?.edited) askFirst(app, { title: tr("Replace the edition?"), text: message, yes: tr("Replace it"), proceed });
    else app.refused(error);
  }
  app.change(state, { busy: false });
}

/** @param {Phone} app @param {Tracing} session @param {string} id */
function Done(app, { draft }, id) {
  return Card(
    h("span", { role: "status" }, tr("{title} is ready to play.", { title: draft.title })),
    Counts(draft),
    PlayButton(app, id, "primary"),
    h(".row", h("a.button", { href: "/photo" }, tr("Score from a photo")), DownloadLink(app, id)),
    Hint(tr("The download is a zip to upload at another table. Your photo is not in it.")),
  );
}
