import { h, loadStyles } from "../lib/dom.js";
import { tr, trc } from "../lib/language.js";
import { titleOf } from "../lib/names.js";
import { TraceLink } from "./widgets.js";

loadStyles(new URL("../css/new-game.css", import.meta.url));

/**
 * Editions whose titles begin alike ("USA 1910", "USA 1910: Mega Game") are shown together.
 * @param {Api.BoxView[]} editions
 */
function shelves(editions) {
  /** @type {Map<string, Api.BoxView[]>} */
  const found = new Map();
  for (const edition of editions) {
    const [stem] = edition.title.split(/[,:]/);
    found.set(stem, [...(found.get(stem) ?? []), edition]);
  }
  return [...found.values()];
}

/** @param {Connected} app @param {Ready} draft @param {(id: string) => void} choose */
export function EditionPicker(app, draft, choose) {
  const { edition, editions, browsing } = draft;
  /** @param {Api.BoxView} box */
  const Title = ({ id, title }) => {
    const shared = editions.some((other) => other.id !== id && titleOf(other.title) === titleOf(title));
    return h("b", titleOf(title), shared && ` (${id})`);
  };
  /** @param {Api.BoxView} one */
  const One = (one) => {
    const onclick = () => {
      draft.browsing = false;
      choose(one.id);
    };
    const chosen = one.id === edition.id;
    return h("button", { type: "button", "aria-pressed": chosen, onclick }, h("span", Title(one), h("small", titleOf(one.about))));
  };
  /** @param {Api.BoxView[]} boxes */
  const Shelf = (boxes) => h(".shelf", { class: boxes.length === 2 && "pair" }, boxes.map(One));
  const toggle = {
    type: "button",
    "aria-expanded": Boolean(browsing),
    onclick: () => app.change(draft, { browsing: !browsing }),
  };
  const browse = browsing ? trc("edition choice", "Keep") : trc("edition choice", "Change");
  return h(
    "fieldset.editions",
    { "aria-label": tr("Game") },
    h("button.chosen", toggle, Title(edition), h("span.browse", browse)),
    browsing && [shelves(editions).map(Shelf), TraceLink()],
  );
}
