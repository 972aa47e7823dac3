// The table's own editions, traced or uploaded: playing, downloading and removing one.
import { Refusal, post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { tr, trn } from "../lib/language.js";
import { titleOf } from "../lib/names.js";
import { askFirst } from "../shell/dialog.js";
import { isConnected } from "../shell/family.js";
import { propose } from "../shell/new-game-form.js";
import { openNewGame } from "../shell/new-game.js";
import { Button, Card, Hint } from "../shell/widgets.js";
import { playable, refresh, tracings } from "./fetched.js";

/** @param {string} folder */
const pathOf = (folder) => /** @type {const} */ (`/api/own-editions/${encodeURIComponent(folder)}`);

/** @param {Api.MapCounts} counts */
export const mapSize = ({ cities, tracks }) =>
  trn("{cities} · {n} track", "{cities} · {n} tracks", tracks, { cities: trn("{n} city", "{n} cities", cities) });

/** What tells an edition from another of the same title. @param {Phone} app @param {Api.OwnEditionView} edition */
export function particulars(app, { id, folder, counts }) {
  const traced = tracings(app).value?.tracings.some(({ edition }) => edition?.id === id);
  const parts = [tr("Folder “{folder}”", { folder }), counts && mapSize(counts), traced && tr("Made from your tracing")];
  return parts.filter(Boolean).join(" · ");
}

/** Whether an edition other than `id` is offered under this title. @param {Phone} app @param {string} title @param {string} [id] */
export function isTitleShared(app, title, id) {
  /** @param {string} text */
  const plain = (text) => titleOf(text.trim()).toLowerCase();
  return Boolean(playable(app).value?.some((other) => other.id !== id && plain(other.title) === plain(title)));
}

/** @param {Phone} app @param {Api.OwnEditions} own */
export function Editions(app, { editions }) {
  /** @param {Api.OwnEditionView} edition */
  const One = (edition) =>
    h(
      "li.stack",
      { key: edition.folder },
      h("h3", edition.title),
      Hint(particulars(app, edition)),
      edition.problem && h("p.refusal", edition.problem),
      h(
        ".row",
        !edition.problem && PlayButton(app, edition.id),
        DownloadLink(app, edition.folder),
        Button(tr("Remove…"), () => askToRemove(app, edition), { class: "quiet" }),
      ),
    );
  return editions.length > 0 && Card(tr("Your editions"), h("ul.own-editions", editions.map(One)));
}

/** Opens the new-game form on this edition. @param {Phone} app @param {string} id */
export function PlayButton(app, id, look = "") {
  const play = () => {
    if (!isConnected(app)) return;
    app.page.onNewGame = () => location.assign("/");
    propose(app, id);
    openNewGame(app);
  };
  return Button(tr("Play it"), play, { class: look });
}

/** @param {Phone} app @param {string} folder */
export function DownloadLink(app, folder) {
  const href = `${pathOf(folder)}/zip`;
  // A browser says only that a download failed, so the table is asked why.
  const onclick = async () => {
    const answer = await fetch(href).catch(() => null);
    const said = answer?.ok === false && (await answer.json().catch(() => null));
    if (said) app.refused(new Refusal(said.detail));
  };
  return h("a.button", { href, download: "", onclick }, tr("Download"));
}

/** @param {Phone} app @param {Api.OwnEditionView} edition */
function askToRemove(app, edition) {
  const { folder, title } = edition;
  const lost = tr("Its folder is deleted, with everything in it. Games that were played on it, and its tracing if it has one, are kept.");
  askFirst(app, {
    title: tr("Remove {title}?", { title }),
    text: `${particulars(app, edition)}. ${lost}`,
    yes: tr("Remove it"),
    async proceed() {
      try {
        await post(`${pathOf(folder)}/remove`);
        app.close();
      } catch (error) {
        app.refused(error);
      }
      refresh(app);
    },
  });
}
