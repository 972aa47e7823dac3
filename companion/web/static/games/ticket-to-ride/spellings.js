// The ways in which people type a city. It takes whatever rules/names.py takes.
import { plain } from "../../lib/words.js";

/** @type {Dict<string>} */
const STROKES = { ø: "o", ł: "l", đ: "d", ı: "i", ß: "ss", ς: "σ" };
/** @type {Dict<string>} */
const UMLAUTS = { ä: "ae", ö: "oe", ü: "ue", ø: "oe" };
const SAINTS = ["st", "ste", "saint", "sainte", "sankt"];

/** @param {string} text @param {Dict<string>} letters */
const swapped = (text, letters) =>
  [...text.normalize("NFKC").toLowerCase()].map((letter) => letters[letter] ?? letter).join("");

/** Splits text into words that have no case, accents or punctuation. @param {string} text */
export const wordsOf = (text) =>
  swapped(text, STROKES)
    .split(/[\s.,–-]+/)
    .map(plain)
    .filter(Boolean);

/**
 * A name's words, with umlauts dropped or written out, and with each way to write “Saint”.
 * @param {string} name
 */
export const variants = (name) =>
  [name, swapped(name, UMLAUTS)].map(wordsOf).flatMap((words) => {
    if (!words.some((word) => SAINTS.includes(word))) return [words];
    return SAINTS.map((saint) => words.map((word) => (SAINTS.includes(word) ? saint : word)));
  });

/** A name without case, spacing or punctuation, but with its accents. @param {string} name */
const asSpelt = (name) =>
  swapped(name, { ß: "ss", ς: "σ" })
    .split(/[^\p{L}\p{N}\p{M}]+/u)
    .map((word) => (SAINTS.includes(word) ? "st" : word))
    .join("");

/**
 * The map's own name for a city that was typed in full, if just one fits best.
 * @param {SpeltCity[]} cities @param {string} typed
 */
export function cityCalled(cities, typed) {
  /** @param {string} name */
  const folded = (name) => wordsOf(asSpelt(name)).join("");
  /** @param {string} name */
  const isExact = (name) => asSpelt(name) === asSpelt(typed);
  /** @param {string} name */
  const isClose = (name) => folded(name) === folded(typed);
  const best = [
    cities.filter(({ name }) => isExact(name)),
    cities.filter(({ spellings = [] }) => spellings.some(isExact)),
    cities.filter(({ name }) => isClose(name)),
    cities.filter(({ name }) => isClose(swapped(name, UMLAUTS))),
    cities.filter(({ spellings = [] }) => spellings.some(isClose)),
  ].find((fitting) => fitting.length);
  return best?.length === 1 ? best[0].name : undefined;
}
