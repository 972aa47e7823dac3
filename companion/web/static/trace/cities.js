// The step in which cities are touched and named. A touched spot becomes a city with its first letter.
import { h } from "../lib/dom.js";
import { kept } from "../lib/kept.js";
import { tr, trn } from "../lib/language.js";
import { askFirst } from "../shell/dialog.js";
import { Button, Hint } from "../shell/widgets.js";
import { addressOf } from "./address.js";
import { cityDoubts } from "./doubts.js";
import { cityAt, cityName, cityOf, hasNamesake, newId, removeCity, settle } from "./drafts.js";
import { editorOf } from "./editor.js";
import { distance, nearest, pointOf } from "./geometry.js";
import { Icon } from "./icons.js";
import { dragCity, onBoard, shifted } from "./moving.js";
import { NeedsPhoto } from "./photo.js";
import { Close, FoldedList, Workbench, closeUp } from "./workbench.js";

const CLOSE_UP_MM = 150;
// With fewer pixels to a millimetre, as on a phone, a printed name cannot be read.
const LEGIBLE = 0.7;
const HINT = tr(
  "Touch a city and type its name. Drag a city to move it, or anywhere else to move the photo.",
);
const LAID_HINT = tr(
  "Drag each city that is out of place onto its dot. Drag anywhere else to move the photo.",
);

/** @implements {Tool} */
class CityTool {
  /** @type {HTMLInputElement | null} */
  field = null;
  /** @type {{ of: string, view: ReturnType<typeof closeUp> } | null} */
  #closeUp = null;

  /** @param {Tracing} session */
  constructor(session) {
    this.session = session;
    this.editor = editorOf(session);
    // An iPad raises its keyboard only for a click, which comes after the touch has been handled.
    this.editor.svg.addEventListener("click", () => {
      if (this.editor.tool === this && this.chosen?.name === "")
        this.field?.focus({ preventScroll: true });
    });
  }

  /** The selected city, which may not be in the draft yet. @returns {Api.DraftCity | undefined} */
  get chosen() {
    const { selected, shown } = this.editor;
    if (selected?.kind !== "city") return undefined;
    const { id, spot } = selected;
    return (
      cityOf(shown, id) ??
      (spot && { id, name: "", x: spot[0], y: spot[1], country: false, sure: true })
    );
  }

  get isNew() {
    return !cityOf(this.session.draft, this.chosen?.id ?? -1);
  }

  focus() {
    return this.chosen && pointOf(this.chosen);
  }

  doubts() {
    return cityDoubts(this.session.draft, this.editor.survey.loose);
  }

  /** @returns {Scene} */
  scene() {
    const { chosen, editor } = this;
    const doubted = new Set(this.doubts().map(({ city }) => city?.id));
    const cities = [
      ...editor.shown.cities.filter(({ id }) => id !== chosen?.id),
      ...(chosen ? [chosen] : []),
    ];
    return {
      looseDots: editor.survey.loose.dots,
      cities: cities.map((city) => ({
        ...city,
        chosen: city === chosen,
        doubtful: doubted.has(city.id) && city !== chosen,
        // Its name is in the field, and a label might hide the printed one.
        label: city === chosen ? "" : city.name,
      })),
    };
  }

  /** @param {Mm} point @param {number} reach */
  grab(point, reach) {
    const city = cityAt(this.session.draft, point, reach);
    if (!city) return null;
    return dragCity(this.editor, city.id, point, () =>
      this.editor.select({ kind: "city", id: city.id }),
    );
  }

  /** @param {Mm} point @param {number} reach */
  touch(point, reach) {
    const { draft } = this.session;
    const city = cityAt(draft, point, reach);
    const near = city ? distance(pointOf(city), point) : reach;
    const dot = nearest(this.editor.survey.loose.dots, (mark) => distance(mark, point), near);
    if (city && !dot) this.choose({ id: city.id });
    else this.choose({ id: newId(), spot: dot ?? onBoard(draft, point) });
  }

  /** @param {Doubt} doubt */
  visit({ city, dot }) {
    this.choose({ id: city?.id ?? newId(), spot: dot }, true);
    if (city?.name) this.editor.viewport.frame([pointOf(city)]);
  }

  /** @param {{ id: number, spot?: Mm }} which */
  choose(which, walking = false) {
    const { editor } = this;
    const typing = document.activeElement === this.field;
    this.session.flush();
    editor.select({ kind: "city", ...which }, walking);
    if (this.chosen && editor.viewport.scale < LEGIBLE) editor.viewport.frame([pointOf(this.chosen)]);
    else editor.revealSelected();
    if (this.chosen?.name === "" || (typing && walking)) this.field?.focus({ preventScroll: true });
    else if (!walking) editor.svg.focus({ preventScroll: true });
  }

  /** Changes the selected city, and adds it if it is new. @param {Partial<Api.DraftCity>} values */
  set(values, typing = "") {
    const { chosen } = this;
    if (!chosen) return;
    this.session.change(
      (draft) => {
        if (this.isNew) draft.cities.push(chosen);
        settle(draft.cities, chosen.id, values);
      },
      { typing: typing && `${typing} ${chosen.id}` },
    );
  }

  /** Takes the city as it stands, and goes on. */
  accept() {
    const { chosen } = this;
    if (chosen && !this.isNew) this.set({ name: chosen.name.trim() }, "name");
    this.session.flush();
    this.editor.walk(chosen && [`${chosen.id}`, `${pointOf(chosen)}`]);
  }

  /** @param {Mm} by */
  nudge(by) {
    const { chosen, editor } = this;
    if (!chosen) return false;
    const [x, y] = onBoard(editor.shown, shifted(pointOf(chosen), [0, 0], by));
    if (this.isNew) editor.select({ kind: "city", id: chosen.id, spot: [x, y] });
    else this.set({ x, y }, "place");
    return true;
  }

  remove() {
    const { chosen, session, editor } = this;
    if (!chosen) return;
    const { app, draft } = session;
    const proceed = () => {
      editor.survey.dismiss(
        editor.survey.loose.dots.filter((dot) => distance(dot, pointOf(chosen)) < 1),
      );
      session.change((changed) => removeCity(changed, chosen.id));
      if (editor.walking) editor.walk();
      else editor.select(null);
    };
    const uses = [...draft.tracks, ...(draft.tickets ?? [])].some(
      ({ a, b }) => a === chosen.id || b === chosen.id,
    );
    if (!uses) return proceed();
    askFirst(app, {
      title: tr("Delete {city}?", { city: cityName(chosen) }),
      text: tr("Its routes and tickets go with it."),
      yes: tr("Delete"),
      proceed: () => {
        app.close();
        proceed();
      },
    });
  }

  /** @param {Mm} point */
  closeUp(point) {
    const { saved, draft } = this.session;
    const of = `${saved.picture} ${draft.board_mm}`;
    if (this.#closeUp?.of !== of) {
      this.#closeUp = { of, view: closeUp(saved.picture ?? "", draft.board_mm, point, CLOSE_UP_MM) };
    }
    this.#closeUp.view.aim(point);
    return this.#closeUp.view.svg;
  }
}

const toolOf = kept((/** @type {Tracing} */ session) => new CityTool(session));

/** @type {TraceScreen} */
export function Cities(_, session, target) {
  if (!session.saved.picture) return NeedsPhoto(session);
  const tool = toolOf(session);
  const { editor } = tool;
  editor.use(tool);
  const wanted = cityOf(session.draft, Number(target));
  if (wanted) {
    editor.selected = { kind: "city", id: wanted.id };
    editor.viewport.frame([pointOf(wanted)]);
    history.replaceState(null, "", addressOf(session.id, "cities"));
  }
  const { chosen } = tool;
  if (!chosen) editor.selected = null;
  return Workbench(editor, {
    hint: session.draft.based_on ? LAID_HINT : HINT,
    key: chosen ? "city" : "all",
    panel: chosen ? City(tool, chosen) : AllCities(tool),
    asking: chosen?.sure === false && {
      question: tr("Is it in the right place?"),
      agree: () => tool.accept(),
    },
    next: "routes",
  });
}

/** @param {CityTool} tool @param {Api.DraftCity} city */
function City(tool, city) {
  const { session, editor, isNew } = tool;
  const onDot = editor.survey.loose.dots.some((dot) => distance(dot, pointOf(city)) < 1);
  const field = h("input", {
    type: "text",
    value: city.name,
    "aria-label": tr("Name"),
    placeholder: tr("Name"),
    maxlength: session.limits.city_name,
    autocomplete: "off",
    autocapitalize: "words",
    autocorrect: "off",
    spellcheck: "false",
    enterkeyhint: "next",
    mount: (element) => (tool.field = element),
    oninput: ({ target }) => tool.set({ name: target.value }, "name"),
    onkeydown: ({ key }) => void (key === "Escape" && editor.svg.focus()),
  });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    tool.accept();
  };
  return [
    h("form.trace-naming", { onsubmit }, field, Close(editor)),
    hasNamesake(session.draft, city) &&
      h("p.refusal", { role: "alert" }, tr("Another city has this name.")),
    h(
      ".row",
      // The field keeps the focus, and so the keyboard stays up.
      { onmousedown: (event) => event.preventDefault() },
      Button(tr("A country"), () => tool.set({ country: !city.country }), {
        "aria-pressed": city.country,
      }),
      isNew
        ? onDot && Button(tr("Not a city"), () => tool.remove())
        : Button([Icon("remove"), tr("Delete")], () => tool.remove()),
    ),
    tool.closeUp(pointOf(city)),
    Hint(
      city.country
        ? tr("Routes end at a country, and do not go through it. Put it on its flag or name.")
        : tr("Enter goes on to the next city."),
    ),
  ];
}

/** @param {CityTool} tool */
function AllCities(tool) {
  const { editor, session } = tool;
  const { cities } = session.draft;
  const rows = cities.map((city) => ({
    id: city.id,
    name: cityName(city),
    note: city.sure ? "" : tr("To check"),
    choose() {
      tool.choose({ id: city.id });
      editor.viewport.frame([pointOf(city)]);
    },
  }));
  return [
    h("h2", trn("{n} city", "{n} cities", cities.length)),
    editor.survey.loose.dots.length > 0 &&
      Hint(tr("Dotted rings show where the photo seems to have a city.")),
    FoldedList(tr("List of cities"), rows),
    Button(tr("Add a city in the middle"), () =>
      tool.choose({ id: newId(), spot: onBoard(session.draft, editor.viewport.middle) }),
    ),
  ];
}
