import { kept } from "../lib/kept.js";
import { tr } from "../lib/language.js";
import { draw } from "../map/svg.js";
import { ARROWS } from "../photo/corners.js";
import { centre, distance, nearest } from "./geometry.js";
import { listen } from "./gestures.js";
import { Laying } from "./laying.js";
import { createOverlay } from "./overlay.js";
import { Survey } from "./survey.js";
import { Viewport } from "./viewport.js";

export const ZOOM_STEP = 1.6;
const PAN_PX = 60;
const KEYS = tr(
  "The photo of the board. Arrow keys move what is selected, or else the photo. Plus and minus zoom.",
);

/** The photo on the screen, and what is selected or half done on it. Each step lends it a tool. */
export class Editor {
  /** @type {Tool | null} */
  tool = null;
  /** @type {Selected | null} */
  selected = null;
  /** Whether the selection came from “Next to check”, so that settling it goes on to the next. */
  walking = false;
  /** The draft as it would be if the drag ended here. @type {Api.Draft | null} */
  preview = null;
  /** The stroke under the finger. @type {{ from: number, to?: number, line: Mm[] } | null} */
  ink = null;

  #paint;
  /** @type {Set<string>} */
  #visited = new Set();
  /** Where the last selection was, for once it has been closed or deleted. @type {Mm} */
  #lastAt = [0, 0];

  /** @param {Tracing} session */
  constructor(session) {
    this.session = session;
    this.survey = new Survey(session);
    this.laying = new Laying(session);
    /** What a drag does among the routes. @type {"draw" | "move"} */
    this.mode = session.draft.based_on ? "move" : "draw";
    this.svg = draw(null, "svg", {
      class: "trace-stage",
      tabindex: 0,
      role: "application",
      "aria-label": KEYS,
    });
    this.viewport = new Viewport(this.svg, {
      onZoom: () => this.paint(),
      onResize: () => this.revealSelected(),
    });
    this.#paint = createOverlay(this.svg);
    listen(this.svg, this.viewport, () => this.tool);
    this.svg.addEventListener("keydown", (event) => this.#onKey(event));
  }

  /** The draft on the screen. */
  get shown() {
    return this.preview ?? this.session.draft;
  }

  /** @param {Tool} tool */
  use(tool) {
    if (tool === this.tool) return;
    Object.assign(this, { tool, selected: null, walking: false });
    this.viewport.whole();
  }

  paint() {
    const { saved, draft } = this.session;
    this.viewport.setBoard(draft.board_mm);
    this.#lastAt = this.tool?.focus?.() ?? this.#lastAt;
    if (saved.picture && this.tool) this.#paint(saved.picture, draft.board_mm, this.tool.scene());
  }

  /** @param {Selected | null} selected */
  select(selected, walking = false) {
    Object.assign(this, { selected, walking });
    this.session.app.render({ now: true });
    this.keepFocus();
  }

  /** Gives the photo the focus, if the control that had it has gone. */
  keepFocus() {
    if (document.activeElement === document.body) this.svg.focus({ preventScroll: true });
  }

  revealSelected() {
    const point = this.tool?.focus?.();
    if (point) this.viewport.reveal(point);
  }

  /**
   * Selects the nearest thing to check that this round has not been to.
   * @param {string[]} seen The keys of doubts to pass over too.
   */
  walk(seen = []) {
    const doubts = this.tool?.doubts?.() ?? [];
    for (const key of seen) this.#visited.add(key);
    if (doubts.every(({ key }) => this.#visited.has(key))) this.#visited.clear();
    const from = this.tool?.focus?.() ?? this.#lastAt;
    const fresh = doubts.filter(({ key }) => !this.#visited.has(key));
    const next = nearest(fresh, ({ points }) => (points.length ? distance(centre(points), from) : 0));
    if (!next) {
      this.viewport.whole();
      return this.select(null);
    }
    this.#visited.add(next.key);
    this.tool?.visit?.(next);
  }

  /**
   * A drag that shows its change as it goes, and makes it once it ends.
   * @param {(draft: Api.Draft, point: Mm) => void} alter @param {() => void} [afterwards] @returns {Drag}
   */
  dragging(alter, afterwards) {
    return {
      does: "move",
      move: (point) => {
        this.preview = structuredClone(this.session.draft);
        alter(this.preview, point);
        this.paint();
      },
      drop: (point) => {
        this.preview = null;
        this.session.change((draft) => alter(draft, point));
        afterwards?.();
        this.paint();
      },
      cancel: () => {
        this.preview = null;
        this.paint();
      },
    };
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key in ARROWS) {
      const [right, down] = ARROWS[key].map((step) => step * (event.shiftKey ? 10 : 1));
      if (this.tool?.nudge?.([right, down])) this.revealSelected();
      else this.viewport.pan(-PAN_PX * right, -PAN_PX * down);
    } else if (key === "+" || key === "=") this.viewport.zoom(ZOOM_STEP);
    else if (key === "-") this.viewport.zoom(1 / ZOOM_STEP);
    else if (key === "Delete" || key === "Backspace") this.tool?.remove?.();
    else if (key === "Escape") this.select(null);
    else return;
    event.preventDefault();
  }
}

export const editorOf = kept((/** @type {Tracing} */ session) => new Editor(session));
