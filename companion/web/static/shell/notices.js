import { h } from "../lib/dom.js";
import { tr } from "../lib/language.js";
import { colourName, nameOf } from "../lib/names.js";
import { listed } from "../lib/words.js";

const SHOWN_MS = { accepted: 2500, info: 4000, refused: 8000, announcement: 8000 };

/**
 * Merges the announcements of people who sit down together.
 * @type {(notice: Notice, shown: Shown[]) => Shown}
 */
function gathered(notice, shown) {
  if (!notice.sat_down) return notice;
  const { colour, name } = notice.sat_down;
  const seated = { ...shown.find((other) => other.seated)?.seated, [colour]: name };
  const names = Object.entries(seated).map(
    ([colour, name]) => `${nameOf({ colour, name })} (${colourName(colour)})`,
  );
  // Translators: always several people.
  const together = tr("{names} sat down.", { names: listed(names) });
  return { ...notice, seated, text: names.length > 1 ? together : notice.text };
}

/** Sentences that pass over the top of the screen. They take no room and no touch. */
export class Notices {
  /** @type {Set<string> | null} */
  #heard = null;
  /** @type {Shown[]} */
  #shown = [];

  /** @param {() => void} redraw @param {Page["onNotice"]} [onNotice] */
  constructor(redraw, onNotice) {
    this.redraw = redraw;
    this.onNotice = onNotice;
  }

  /**
   * Shows the server's notices once each, and none from before the page was opened.
   * @param {Api.NoticeView[]} notices
   */
  hear(notices) {
    /** @param {Api.NoticeView} notice */
    const name = ({ id, text }) => `${id} ${text}`;
    const fresh = notices.filter((notice) => this.#heard && !this.#heard.has(name(notice)));
    this.#heard = new Set(notices.map(name));
    for (const notice of fresh) this.show(notice);
  }

  /** @param {Notice} heard */
  show(heard) {
    const notice = gathered(heard, this.#shown);
    /** @param {Shown} other */
    const stays = ({ kind, text, seated }) =>
      kind !== "accepted" && text !== notice.text && !(seated && notice.seated);
    this.#shown = [...this.#shown.filter(stays).slice(-1), notice];
    setTimeout(() => {
      this.#shown = this.#shown.filter((other) => other !== notice);
      this.redraw();
    }, SHOWN_MS[notice.kind]);
    this.onNotice?.(heard);
    this.redraw();
  }

  dropRefusals() {
    this.#shown = this.#shown.filter(({ kind }) => kind !== "refused");
  }

  view() {
    const lines = this.#shown.map(({ kind, text }) => h("p", { key: text, class: kind }, text));
    return h(".notices", { role: "status" }, lines);
  }
}
