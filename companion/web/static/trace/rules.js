// The tracer's step for the title and the rules.
import { h } from "../lib/dom.js";
import { tr, trn } from "../lib/language.js";
import { colourName } from "../lib/names.js";
import { capital } from "../lib/words.js";
import { Badge, Button, Field, Hint } from "../shell/widgets.js";
import { same } from "./edits.js";
import { tracings } from "./fetched.js";
import { Tick, pointedAt } from "./form-parts.js";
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

/** @type {TraceScreen} */
export const Rules = (app, session, target) =>
  tracings(app).view((list) => {
    const { draft } = session;
    const inherited = list.rule_sets.find(({ id }) => id === draft.based_on)?.rules ?? list.default_rules;
    /** @type {RulesForm} */
    const form = {
      session,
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
      h(
        ".stack",
        Section(["title", "about", "dealing", "plus_four_locomotives"], tr("This edition"), Basics(form)),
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
 * A whole number, saved as it is typed. One out of range is saved too, and marked.
 * @type {(label: string, value: number, range: number[], set: (value: number, typing: string) => unknown) => View}
 */
function Amount(label, value, [least, most], set) {
  const wrong = value < least || value > most;
  /** @type {Props<HTMLInputElement>} */
  const props = {
    value: `${value}`,
    inputmode: "numeric",
    autocomplete: "off",
    maxlength: 3,
    "aria-invalid": wrong,
    oninput: ({ target }) => /^\d+$/.test(target.value) && set(Number(target.value), label),
    onfocus: ({ target }) => target.select(),
    // What is on show is then what counts.
    onblur: ({ target }) => (target.value = `${value}`),
  };
  return h(".amount", Field(label, props), wrong && h("small.odd", tr("From {least} to {most}.", { least, most })));
}

/** @param {Api.DraftRules} rules */
const allPoints = (rules) => USUAL_POINTS.map((usual, index) => rules.track_points?.[index] ?? usual);

/** Whether the rules deal from a pile that no typed ticket is in. @param {Api.Draft} draft @param {Api.DraftRules} rules */
function lacksPiles({ tickets }, { dealing }) {
  const piles = Object.keys({ ...dealing?.first_tickets.piles, ...dealing?.later_tickets.piles });
  return Boolean(tickets?.length) && piles.some((pile) => !tickets?.some(({ deck }) => deck === pile));
}

/** @param {RulesForm} form */
function Basics({ session, list, rules, inherited }) {
  /** @param {Api.DraftRules} some */
  const whole = (some) => ({ ...some, about: rules.about, track_points: allPoints(some) });
  // A rule that the map itself has cannot be taken away.
  const sets = list.rule_sets.filter((set) => Object.keys(inherited).every((key) => key in set.rules));
  const chosen = sets.find((set) => same(whole(set.rules), whole(rules)));
  /** @param {{ target: HTMLSelectElement }} event */
  const onchange = ({ target }) => {
    const set = sets.find(({ id }) => id === target.value);
    if (set) session.change((draft) => (draft.rules = whole(set.rules)));
  };
  /** @type {Props<HTMLInputElement>} */
  const title = {
    value: session.draft.title,
    maxlength: list.limits.title,
    autocomplete: "off",
    oninput: ({ target }) => session.change((draft) => (draft.title = target.value), { typing: "title" }),
  };
  return [
    Field(tr("Title"), title),
    h(
      "label.field",
      h("span", tr("Take the rules from")),
      h(
        "select",
        { value: chosen?.id ?? "", onchange },
        h("option", { value: "", disabled: true }, tr("Rules of your own")),
        sets.map(({ id, title }) => h("option", { value: id }, title)),
      ),
    ),
    Hint(tr("Choose the box that plays most like yours, then change what differs. Tunnels and ferries come from the routes.")),
    lacksPiles(session.draft, rules) &&
      h("p.caution", tr("These rules deal long and short tickets apart, but yours are not in both piles. So all are dealt from one pile.")),
  ];
}

/** @param {RulesForm} form */
function Players({ list: { limits }, rules: { colours = [], trains = 0 }, set }) {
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
    Amount(tr("Trains for each player"), trains, limits.trains, (value, typing) => set({ trains: value }, typing)),
  ];
}

/** @param {RulesForm} form */
function TrackPoints({ session, list, rules, set }) {
  const longest = Math.max(USUAL_LONGEST, ...session.draft.tracks.map(({ spaces }) => spaces.length));
  const all = allPoints(rules);
  /** @param {number} points @param {number} index */
  const One = (points, index) =>
    Amount(trn("{n} space", "{n} spaces", index + 1), points, [0, list.limits.points], (value, typing) =>
      set({ track_points: all.map((other, place) => (place === index ? value : other)) }, typing),
    );
  return h(".track-points", all.slice(0, longest).map(One));
}

/** @param {RulesForm} form */
function Bonuses({ list, rules, set }) {
  const { bonuses = {}, tie_breaks: ties = [] } = rules;
  const offered = ["longest-path", "tickets-completed", ...(rules.passengers ? ["merchandise-tokens"] : [])];
  /** @param {string} measure */
  function One(measure) {
    const { [measure]: points, ...others } = bonuses;
    /** @param {number} value @param {string} [typing] */
    const award = (value, typing) => set({ bonuses: { ...bonuses, [measure]: value } }, typing && measure);
    const has = measure in bonuses;
    return h(
      ".bonus",
      Tick(MEASURES[measure] ?? measure, has, (on) => (on ? award(USUAL_BONUS) : set({ bonuses: others }))),
      has && Amount(tr("Points"), points, [1, list.limits.points], award),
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
        Amount(tr("Stations for each player"), stations.each, [1, list.limits.stations], (each, typing) =>
          set({ stations: { ...stations, each } }, typing),
        ),
        Amount(tr("Points for each one not built"), stations.unbuilt_points, [0, list.limits.points], (value, typing) =>
          set({ stations: { ...stations, unbuilt_points: value } }, typing),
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
    Amount(tr("Passengers for each player"), passengers.each, [1, list.limits.passengers], (each, typing) =>
      set({ passengers: { ...passengers, each } }, typing),
    ),
    Tick(tr("They may ride on anyone’s routes"), passengers.ride_any_track, (any) =>
      set({ passengers: { ...passengers, ride_any_track: any } }),
    ),
    !inherited.passengers && Button(tr("Play without passengers"), () => drop(form, "passengers")),
  ];
}
