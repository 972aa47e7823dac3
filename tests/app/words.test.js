import assert from "node:assert/strict";
import { test } from "node:test";
import { count, listed, plain, signed } from "../../companion/web/static/lib/words.js";

test("only one of a thing is singular", () => {
  const counted = [0, 1, 2].map((number) => count(number, "train"));
  assert.deepEqual(counted, ["0 trains", "1 train", "2 trains"]);
});

test("a gain has a plus, a loss a true minus, and zero neither", () => {
  assert.deepEqual([7, -7, 0].map(signed), ["+7", "−7", "0"]);
});

test("names are listed as in a sentence", () => {
  assert.equal(listed(["Red", "Blue", "Green"]), "Red, Blue and Green");
});

test("a search ignores case, accents and punctuation", () => {
  assert.equal(plain("Sault St. Marie–Montréal"), "saultstmariemontreal");
});
