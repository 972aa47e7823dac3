// Small controls that the tracer's forms share.
import { h } from "../lib/dom.js";

/** @type {(label: string, checked: boolean, set: (checked: boolean) => unknown, about?: string) => View} */
export function Tick(label, checked, set, about) {
  /** @param {{ target: HTMLInputElement }} event */
  const onchange = ({ target }) => set(target.checked);
  return h("label.choice", h("input", { type: "checkbox", checked, onchange }), h("span", label, " ", about && h("small", about)));
}

/** Marks what a finding has led to, and brings it into view. @type {(is: boolean) => Props} */
export const pointedAt = (is) =>
  is ? { class: "pointed-at", mount: (element) => requestAnimationFrame(() => element.scrollIntoView({ block: "center" })) } : {};

/** Reads typed digits, full-width ones too. Anything else gives null. @param {string} text */
export function wholeNumber(text) {
  const digits = text.normalize("NFKC").trim();
  return /^\d+$/.test(digits) ? Number(digits) : null;
}
