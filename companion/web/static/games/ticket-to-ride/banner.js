import { h } from "../../lib/dom.js";

/**
 * A prompt above the tabs. A new `key` makes it rise afresh.
 * @param {string} key @param {View} text @param {...View} body
 */
export function Banner(key, text, ...body) {
  const props = { key, class: key };
  return h("section.prompt", props, h(".prompt-head", text), body);
}
