import { h } from "../lib/dom.js";
import { count } from "../lib/words.js";
import { JoinForm } from "../shell/join.js";
import { Button, Card, Hint } from "../shell/widgets.js";

const MARKS = { failed: "✕", warning: "!", ok: "✓", skipped: "–" };
const LETTERS = [..."ABCDEFGH"];

/** @param {Doctor} doctor */
export function Page(doctor) {
  const { report, silent } = doctor;
  const stale = { class: silent && "stale" };
  return [
    h(
      "header",
      stale,
      h("img", { src: "/static/icon.svg", alt: "" }),
      h(".titles", h("h1", "Doctor"), h("p", { role: "status" }, summary(doctor))),
      h("a.button", { href: "/" }, "Scoreboard"),
    ),
    h(
      "main",
      stale,
      report &&
        h(
          ".column",
          Checks(report.findings),
          report.sensors && Sensors(doctor),
          report.lights && Lights(doctor),
        ),
    ),
  ];
}

/** @param {Doctor} doctor */
function summary({ report, silent }) {
  if (silent) return "The table does not answer";
  if (!report) return "Checking…";
  const failed = report.findings.filter(({ status }) => status === "failed").length;
  return failed ? `${count(failed, "check")} failed` : "No check failed";
}

/** @param {Api.Finding[]} findings */
function Checks(findings) {
  const order = Object.keys(MARKS);
  const worstFirst = [...findings].sort(
    (a, b) => order.indexOf(a.status) - order.indexOf(b.status),
  );
  return Card("Checks", h("ul.findings", worstFirst.map(Finding)));
}

/** @param {Api.Finding} finding */
function Finding({ check, status, text }) {
  return h(
    "li",
    { key: check, class: status },
    h("span.mark", { role: "img", "aria-label": status }, MARKS[status]),
    h("div", h("h3", check), h("p", text)),
  );
}

/** @param {Doctor} doctor */
function Sensors({ inputs, seen }) {
  if (!inputs?.active) return Card("Sensors", Hint("No reading. See the checks above."));
  /** @param {number} number */
  const Input = (number) => {
    const on = inputs.active?.includes(number);
    const label = `Input ${number}, ${on ? "on" : "off"}`;
    return h("td", { class: on ? "on" : seen.has(number) && "seen", "aria-label": label }, number);
  };
  /** @param {unknown} _ @param {number} chip */
  const Chip = (_, chip) =>
    h(
      "tr",
      h("th", { scope: "row" }, chip + 1),
      LETTERS.map((_, bit) => Input(8 * chip + bit)),
    );
  const heads = ["Chip", ...LETTERS].map((name) => h("th", { scope: "col" }, name));
  return Card(
    "Sensors",
    Hint(
      "Put a train on a sensor: its input turns gold, and keeps a ring afterwards. ",
      "If none does, check that sensor’s wires. If one stays on, look for a short or a magnet.",
    ),
    h("table.inputs", h("tr", heads), Array.from({ length: Math.ceil(inputs.count / 8) }, Chip)),
  );
}

/** @param {Doctor} doctor */
function Lights(doctor) {
  const { refusal, joined, walk } = doctor;
  return Card(
    "Pixel walk",
    joined ? Walker(walk) : JoinForm(doctor),
    refusal && h("p.refusal", { role: "alert" }, refusal.message),
  );
}

/** @param {Doctor["walk"]} walk */
function Walker(walk) {
  const off = walk.pixel === null;
  /** @param {string} label @param {string} sign @param {number} by */
  const Step = (label, sign, by) =>
    Button(sign, () => walk.step(by), { disabled: off, "aria-label": label, "data-repeats": "" });
  const range = walk.count ? ` (0 to ${walk.count - 1})` : "";
  return [
    Hint(
      "One light runs along the strip. If it vanishes for good, check the joint and the power ",
      "at that pixel. If it never shows, check the supply, the common ground and the data wire.",
    ),
    !off && h("p.pixel", h("b.total", `Pixel ${walk.pixel}`), range),
    h(
      ".row",
      Step("Previous pixel", "−", -1),
      walk.moving
        ? Button("Pause", () => walk.pause(), { class: "primary" })
        : Button("Walk", () => walk.start(), { class: "primary" }),
      Step("Next pixel", "+", 1),
      Button("Stop", () => walk.stop(), { disabled: off }),
    ),
  ];
}
