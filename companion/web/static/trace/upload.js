// Brings in an edition from a zip, or from its loose files, and shows what the check found.
import { Refusal, asRefusal } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { tr } from "../lib/language.js";
import { upload } from "../photo/upload.js";
import { Button, Card, Field, Form, Hint } from "../shell/widgets.js";
import { PlayButton, isTitleShared, particulars } from "./editions.js";
import { ownEditions, refresh } from "./fetched.js";

// As base64, this much still fits a request of 1 MB.
const LOOSE_BYTES = 700_000;
const MOST_LINES = 50;

/**
 * The files last chosen, what has been answered about them, and what came of sending them.
 * @type {{ files: File[], answers: Dict<string>, busy: boolean, result: Api.Uploaded | null, refusal: Refusal | null }}
 */
const sent = { files: [], answers: {}, busy: false, result: null, refusal: null };

/** @param {Phone} app */
export function UploadCard(app) {
  /** @param {{ target: HTMLInputElement }} event */
  const onchange = ({ target }) => {
    const files = [...(target.files ?? [])];
    // Cleared, so that the same file can be chosen again once it is mended.
    target.value = "";
    if (files.length === 0 || sent.busy) return;
    Object.assign(sent, { files, answers: {} });
    send(app);
  };
  const { busy, result, refusal } = sent;
  const input = h("input", { type: "file", multiple: true, disabled: busy, onchange });
  return Card(
    tr("Upload an edition"),
    h("p", tr("Choose a zip that someone sent you, or a map’s CSV files, all at once.")),
    h("label.button.photo-picker", busy ? tr("Checking…") : tr("Choose files…"), input),
    refusal && h("p.refusal", { role: "alert" }, refusal.message),
    result && [h(".stack", { role: "status" }, Outcome(app, result)), Findings(result)],
  );
}

/** @param {Phone} app @param {Dict<string>} answer */
async function send(app, answer = {}) {
  if (sent.busy) return;
  const answers = { ...sent.answers, ...answer };
  app.change(sent, { busy: true, result: null, refusal: null, answers });
  try {
    const [path, body] = await request(app, sent.files, answers);
    const reply = await upload(path, body, { signal: new AbortController().signal });
    sent.result = JSON.parse(await reply.text());
  } catch (error) {
    sent.refusal = asRefusal(error);
  }
  app.change(sent, { busy: false });
  refresh(app);
}

/** @type {(app: Phone, files: File[], answers: Dict<string>) => Promise<[string, Blob | string]>} */
async function request(app, files, answers) {
  const [first] = files;
  if (files.length === 1 && !/\.(csv|toml)$/i.test(first.name)) {
    const most = ownEditions(app).value?.max_zip_bytes ?? Infinity;
    if (first.size > most) {
      const values = { name: first.name, most: most / 1e6 };
      throw new Refusal(tr("{name} is over {most} MB. Zip it again without its pictures.", values));
    }
    return [`/api/own-editions/zip?${new URLSearchParams({ ...answers, name: first.name })}`, first];
  }
  if (files.reduce((sum, { size }) => sum + size, 0) > LOOSE_BYTES) {
    throw new Refusal(tr("These files are too large. Choose only the CSV files and edition.toml."));
  }
  const body = JSON.stringify({ files: await Promise.all(files.map(encoded)) });
  return [`/api/own-editions/files?${new URLSearchParams(answers)}`, body];
}

/** @param {File} file */
async function encoded(file) {
  const { name } = file;
  // A browser will not read a file that has changed since it was chosen.
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Refusal(tr("{name} could not be read. Choose the files again.", { name }));
  });
  return { name, content: btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join("")) };
}

/** @param {Phone} app @param {Api.Uploaded} result */
function Outcome(app, { outcome, id, title }) {
  const Cancel = Button(tr("Cancel"), () => app.change(sent, { result: null }));
  const KeepBoth = Button(tr("Keep both"), () => send(app, { if_taken: "keep-both" }), { class: "primary" });
  const own = ownEditions(app).value?.editions.find((edition) => edition.id === id);
  /** @param {string} text */
  const Done = (text) =>
    own && [
      h("p.form-done", text),
      isTitleShared(app, title, id) &&
        h("p.caution", tr("Another edition has the same title. This one is in the folder “{folder}”.", { folder: own.folder })),
      PlayButton(app, id, "primary"),
    ];
  switch (outcome) {
    case "added":
    case "replaced":
      return Done(tr("{title} is ready to play.", { title }));
    case "unchanged":
      return Done(tr("{title} is here already, just as you sent it.", { title }));
    case "mistakes":
      return h("p.refusal", tr("Nothing was kept. Put these right, and upload it again."));
    case "untitled":
      return Form(
        (fields) => send(app, fields),
        Field(tr("What is this map called?"), { name: "title", required: true, maxlength: 60, autocomplete: "off" }),
        h(".row", Cancel, h("button.primary", tr("Add it"))),
        Hint(tr("It came with no rules, so it gets those of the original game.")),
      );
    case "shipped":
      return [
        h("p.caution", tr("An edition that comes with the companion has the name “{id}”, and cannot be replaced.", { id })),
        h(".row", Cancel, KeepBoth),
      ];
    case "taken":
      return [
        h(
          "p.caution",
          tr("“{title}” comes in a folder of the same name as your edition “{other}”. Replacing yours deletes its folder, with everything in it.", {
            title,
            other: own?.title ?? id,
          }),
        ),
        own && Hint(particulars(app, own)),
        h(".row", Cancel, Button(tr("Replace it"), () => send(app, { if_taken: "replace" })), KeepBoth),
      ];
  }
}

/** @param {Api.Uploaded} result */
function Findings({ mistakes, warnings, notes, passed_over: passedOver }) {
  /** @param {string} title @param {string[]} lines */
  function Lines(title, lines) {
    const more = lines.length - MOST_LINES;
    const shown = [...lines.slice(0, MOST_LINES), ...(more > 0 ? [`… (+${more})`] : [])];
    return lines.length > 0 && [h("h3", title), h("ul.form-lines", shown.map((line) => h("li", line)))];
  }
  return [
    Lines(tr("Mistakes"), mistakes),
    Lines(tr("Worth a look"), warnings),
    Lines(tr("How the files were read"), notes),
    Lines(tr("Left out, as no part of an edition"), passedOver),
  ];
}
