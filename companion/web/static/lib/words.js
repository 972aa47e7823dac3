import { language } from "./language.js";

/** @param {string} word */
export const capital = (word) => word[0].toUpperCase() + word.slice(1);

/** @param {number} number @param {string} noun */
export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** @param {number | string} number */
export const points = (number) => String(number).replace("-", "−");

/** @param {number} number */
export const signed = (number) => (number > 0 ? `+${number}` : points(number));

/** Joins names as in “a, b and c”. @param {string[]} names @param {"and" | "or"} joint */
export function listed(names, joint = "and") {
  const type = joint === "or" ? "disjunction" : "conjunction";
  return new Intl.ListFormat(language === "en" ? "en-GB" : language, { type }).format(names);
}

/**
 * Strips case, accents and punctuation, for searching. As in rules/names.py, the marks of kana and
 * of Indian and South-East Asian scripts stay.
 * @param {string} text
 */
export const plain = (text) =>
  text
    .normalize("NFD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\p{M}]|(?![\u0900-\u1aaf]|\u3099|\u309a)\p{M}/gu, "");
