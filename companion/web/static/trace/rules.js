// The tracer's step for the title and the rules.
import { h } from "../lib/dom.js";
import { kept } from "../lib/kept.js";
import { tr, trn } from "../lib/language.js";
import { colourName } from "../lib/names.js";
import { capital } from "../lib/words.js";
import { askFirst } from "../shell/dialog.js";
import { Badge, Button, Field, Hint } from "../shell/widgets.js";
import { isTitleShared } from "./editions.js";
import { same } from "./edits.js";
import { playable, tracings } from "./fetched.js";
import { Tick, pointedAt, wholeNumber } from "./form-parts.js";
import { NextStep } from "./steps.js";

const USUAL_POINTS = [1, 2, 4, 7, 10, 15, 18, 21, 27];
const USUAL_LONGEST = 6;
const USUAL_BONUS = 10;
const USUAL_STATIONS = { each: 3, unbuilt_points: 4 };
/** @type {Dict<string>} */
const MEASURES = {
  "longest-path": tr("The longest path"),
  "longest-path-bonus": tr("The longest path"),
  "tickets-completed": tr("The most completed tickets"),
  "merchandise-tokens": tr("The most merchandise tokens"),
  "merchandise-points": tr("The most merchandise points"),
  "stations-left": tr("The most stations left"),
};
/** What can be counted only with that rule. */
const NEEDS = { stations: ["stations-left"], passengers: ["merchandise-tokens", "merchandise-points"] };

/**
 * `before` is the number that the field in focus had when it was entered.
 * @type {(session: Tracing) => { slips: RulesForm["slips"], before: number }}
 */
const stateOf = kept(() => ({ slips: new Map(), before: 0 }));

/** @type {TraceScreen} */
export const Rules = (app, session, target) =>
  tracings(app).view((list) => {
    const { draft } = session;
    const inherited = list.rule_sets.find(({ id }) => id === draft.based_on)?.rules ?? list.default_rules;
    // Each field puts its own slip back, so none outlasts its field.
    const { slips } = stateOf(session);
    stateOf(session).slips = new Map();
    /** @type {RulesForm} */
    const form = {
      session,
      slips,
      list,
      inherited,
      rules: { ...inherited, ...draft.rules },
      set: (values, typing) => session.change(({ rules }) => Object.assign(rules, values), { typing }),
    };
    /** @type {(keys: string[], title: string, body: View) => View} */
    const Section = (keys, title, body) =>
      body && h("section.card.stack", pointedAt(keys.includes(target ?? "")), h("h2", title), body);
    return h(
      ".form-columns",
      { mount: () => playable(app).load() },
      h(
        ".stack",
        Section(["title", "about", "dealing", "plus_four_locomotives"], tr("This edition"), Basics(app, form)),
        Section(["colours", "trains"], tr("Players"), Players(form)),
        Section(["track_points"], tr("Points for a route"), TrackPoints(form)),
      ),
      h(
        ".stack",
        Section(["bonuses", "tie_breaks"], tr("Bonuses at the end"), Bonuses(form)),
        Section(["stations"], tr("Stations"), Stations(form)),
        Section(["passengers"], tr("Passengers"), Passengers(form)),
        NextStep(session, "finish"),
      ),
    );
  });

/**
 * Points out each number that could not be read, and a title that another edition has.
 * @type {(app: Phone, session: Tracing) => Api.TracingFinding[]}
 */
export function doubtfulRules(app, session) {
  const slips = [...stateOf(session).slips.values()].map(({ rule, problem }) => [rule, problem]);
  const found = [["title", titleCaution(app, session)], ...slips];
  return found.flatMap(([key, text]) => (text ? { text, place: { kind: "rule", key } } : []));
}

/** @param {Phone} app @param {Tracing} session */
const titleCaution = (app, { draft, saved }) =>
  isTitleShared(app, draft.title, saved.edition?.id)
    ? tr("Another edition has this title. Choose one that players can tell from it.")
    : "";

/**
 * A whole number, saved as it is typed. One out of range is saved too, and marked. Any other text
 * stays on show, marked, and the number is again what it was before the typing began.
 * @type {(form: RulesForm, field: AmountField, set: (value: number, typing: string) => unknown) => View}
 */
function Amount({ session, slips }, { rule, label, name = label, value, range: [least, most] }, set) {
  const state = stateOf(session);
  // Undo, or another box's rules, may have changed the number since.
  const slip = slips.get(name)?.value === value ? slips.get(name) : undefined;
  if (slip) state.slips.set(name, slip);
  const takes = tr("{field}: type a whole number from {least} to {most}.", { field: name, least, most });
  const problem = slip?.problem ?? ((value < least || value > most) && takes);
  /** @type {Props<HTMLInputElement>} */
  const props = {
    value: slip?.text ?? `${value}`,
    inputmode: "numeric",
    autocomplete: "off",
    maxlength: 3,
    "aria-invalid": Boolean(problem),
    onfocus({ target }) {
      state.before = value;
      target.select();
    },
    oninput({ target: { value: text } }) {
      const [typed, { before }] = [wholeNumber(text), state];
      const problem = `${takes} ${tr("Until then it is {number}.", { number: before })}`;
      if (typed === null) state.slips.set(name, { rule, text, value: before, problem });
      else state.slips.delete(name);
      set(typed ?? before, name);
      session.app.render({ now: true });
    },
  };
  return [h(".amount", Field(label, props)), problem && h("small.odd.amount-problem", { role: "status" }, problem)];
}

/** @param {Api.DraftRules} rules */
const allPoints = (rules) => USUAL_POINTS.map((usual, index) => rules.track_points?.[index] ?? usual);

/** Whether the rules deal from a pile that no typed ticket is in. @param {Api.Draft} draft @param {Api.DraftRules} rules */
function lacksPiles({ tickets }, { dealing }) {
  const piles = Object.keys({ ...dealing?.first_tickets.piles, ...dealing?.later_tickets.piles });
  return Boolean(tickets?.length) && piles.some((pile) => !tickets?.some(({ deck }) => deck === pile));
}

/** The list that takes all the rules from a shipped edition. @param {Phone} app @param {RulesForm} form */
function RuleSets(app, { session, list, rules, inherited }) {
  /** @param {Api.DraftRules} some */
  const whole = (some) => ({ ...some, about: rules.about, track_points: allPoints(some) });
  // A rule that the map itself has cannot be taken away.
  const sets = list.rule_sets.filter((set) => Object.keys(inherited).every((key) => key in set.rules));
  const chosen = sets.find((set) => same(whole(set.rules), whole(rules)));
  /** @param {{ target: HTMLSelectElement }} event */
  const onchange = ({ target }) => {
    const set = sets.find(({ id }) => id === target.value);
    if (!set) return;
    const take = () => session.change((draft) => (draft.rules = whole(set.rules)));
    if (chosen || same(whole(inherited), whole(rules))) return take();
    // Until the answer is yes, the list shows what holds.
    target.value = "";
    askFirst(app, {
      title: tr("Take the rules of {title}?", { title: set.title }),
      text: tr("They replace all that you have changed here, such as trains and points. The title stays."),
      yes: tr("Replace my rules"),
      proceed() {
        app.close();
        take();
      },
    });
  };
  return h(
    "label.field",
    h("span", tr("Take the rules from")),
    h(
      "select",
      { value: chosen?.id ?? "", onchange },
      h("option", { value: "", disabled: true }, tr("Rules of your own")),
      sets.map(({ id, title }) => h("option", { value: id }, title)),
    ),
  );
}

/** @param {Phone} app @param {RulesForm} form */
function Basics(app, form) {
  const { session, list, rules } = form;
  const caution = titleCaution(app, session);
  /** @type {Props<HTMLInputElement>} */
  const title = {
    value: session.draft.title,
    maxlength: list.limits.title,
    autocomplete: "off",
    oninput: ({ target }) => session.change((draft) => (draft.title = target.value), { typing: "title" }),
  };
  return [
    Field(tr("Title"), title),
    caution && h("p.caution", caution),
    RuleSets(app, form),
    Hint(tr("Choose the box that plays most like yours, then change what differs. Tunnels and ferries come from the routes.")),
    lacksPiles(session.draft, rules) &&
      h("p.caution", tr("These rules deal long and short tickets apart, but yours are not in both piles. So all are dealt from one pile.")),
  ];
}

/** @param {RulesForm} form */
function Players(form) {
  const { list: { limits }, rules: { colours = [], trains = 0 }, set } = form;
  /** @param {string} colour */
  const One = (colour) => {
    const has = colours.includes(colour);
    const toggle = () => set({ colours: has ? colours.filter((other) => other !== colour) : [...colours, colour] });
    return Button([Badge(colour), capital(colourName(colour))], toggle, { "aria-pressed": has });
  };
  return [
    h("fieldset", h("legend", tr("The colours of the box’s trains")), h(".train-colours", limits.player_colours.map(One))),
    colours.length < 2
      ? h("small.odd", tr("Choose at least two."))
      : Hint(tr("Trains of any other colour cannot be read from a photo.")),
    Amount(form, { rule: "trains", label: tr("Trains for each player"), value: trains, range: limits.trains }, (value, typing) =>
      set({ trains: value }, typing),
    ),
  ];
}

/** @param {RulesForm} form */
function TrackPoints(form) {
  const { session, list, rules, set } = form;
  const range = [0, list.limits.points];
  const longest = Math.max(USUAL_LONGEST, ...session.draft.tracks.map(({ spaces }) => spaces.length));
  const all = allPoints(rules);
  /** @param {number} points @param {number} index */
  const One = (points, index) =>
    Amount(form, { rule: "track_points", label: trn("{n} space", "{n} spaces", index + 1), value: points, range }, (value, typing) =>
      set({ track_points: all.map((other, place) => (place === index ? value : other)) }, typing),
    );
  return h(".track-points", all.slice(0, longest).map(One));
}

/** @param {RulesForm} form */
function Bonuses(form) {
  const { list, rules, set } = form;
  const { bonuses = {}, tie_breaks: ties = [] } = rules;
  const offered = ["longest-path", "tickets-completed", ...(rules.passengers ? ["merchandise-tokens"] : [])];
  /** @param {string} measure */
  function One(measure) {
    const { [measure]: points, ...others } = bonuses;
    /** @param {number} value @param {string} [typing] */
    const award = (value, typing) => set({ bonuses: { ...bonuses, [measure]: value } }, typing);
    const [name, has] = [MEASURES[measure] ?? measure, measure in bonuses];
    return h(
      ".bonus",
      Tick(name, has, (on) => (on ? award(USUAL_BONUS) : set({ bonuses: others }))),
      has && Amount(form, { rule: "bonuses", label: tr("Points"), name, value: points, range: [1, list.limits.points] }, award),
    );
  }
  return [
    [...new Set([...offered, ...Object.keys(bonuses)])].map(One),
    ties.length > 0 && [
      h("h3", tr("What breaks a tie")),
      h("ol.form-lines", ties.map((measure) => h("li", MEASURES[measure] ?? measure))),
    ],
  ];
}

/** Takes a rule away, with the bonuses and tie-breaks that need it. @param {RulesForm} form @param {keyof NEEDS} rule */
function drop({ session, rules: { bonuses = {}, tie_breaks: ties = [] } }, rule) {
  /** @param {string} measure */
  const stays = (measure) => !NEEDS[rule].includes(measure);
  session.change(({ rules }) => {
    delete rules[rule];
    rules.bonuses = Object.fromEntries(Object.entries(bonuses).filter(([measure]) => stays(measure)));
    rules.tie_breaks = ties.filter(stays);
  });
}

/** @param {RulesForm} form */
function Stations(form) {
  const { list, inherited, set } = form;
  const { stations } = form.rules;
  /** @param {boolean} on */
  const toggle = (on) => (on ? set({ stations: USUAL_STATIONS }) : drop(form, "stations"));
  return [
    !inherited.stations && Tick(tr("Players can build stations"), Boolean(stations), toggle, tr("Each lets its owner use another player’s route, as in Europe.")),
    stations &&
      h(
        ".amounts",
        Amount(
          form,
          { rule: "stations", label: tr("Stations for each player"), value: stations.each, range: [1, list.limits.stations] },
          (each, typing) => set({ stations: { ...stations, each } }, typing),
        ),
        Amount(
          form,
          { rule: "stations", label: tr("Points for each one not built"), value: stations.unbuilt_points, range: [0, list.limits.points] },
          (value, typing) => set({ stations: { ...stations, unbuilt_points: value } }, typing),
        ),
      ),
  ];
}

/** They come only with Märklin's rules. @param {RulesForm} form */
function Passengers(form) {
  const { list, inherited, set } = form;
  const { passengers } = form.rules;
  if (!passengers) return null;
  return [
    Amount(
      form,
      { rule: "passengers", label: tr("Passengers for each player"), value: passengers.each, range: [1, list.limits.passengers] },
      (each, typing) => set({ passengers: { ...passengers, each } }, typing),
    ),
    Tick(tr("They may ride on anyone’s routes"), passengers.ride_any_track, (any) =>
      set({ passengers: { ...passengers, ride_any_track: any } }),
    ),
    !inherited.passengers && Button(tr("Play without passengers"), () => drop(form, "passengers")),
  ];
}
