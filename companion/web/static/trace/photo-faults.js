// What is wrong with a tracing's photo as a whole. That is said before anything else.
import { tr } from "../lib/language.js";
import { liesOnPrint } from "./doubts.js";
import { otherSize } from "./size.js";

// The smallest boxes have over a hundred.
const FEWEST_SPACES = 10;

const BLANK = tr("No printed spaces were found on this photo. Check its corners, or take another.");
const TRAINS = tr(
  "There seem to be trains on this board, and they hide the tracks’ colours. Clear it, and take another photo.",
);
export const OTHER_MAP = tr(
  "This photo does not seem to show that map. See that it is upright, and that its corners are right.",
);
const ASTRAY = tr(
  "Your cities and routes do not lie on this photo’s printed ones, so photos and the camera would be misread. Undo the change of photo, or use a photo of the board that you traced.",
);

/** Nothing until the photo has been searched. @param {Editor} editor @returns {string[]} */
export function photoFaults(editor) {
  const { session: { draft }, survey: { found }, laying } = editor;
  if (!found || laying.busy) return [];
  const blank = found.spaces.length < FEWEST_SPACES;
  const astray = !liesOnPrint(draft, found) && (draft.based_on ? OTHER_MAP : ASTRAY);
  // At the wrong scale, empty spaces can pass for trains.
  const trains = found.trains && !otherSize(editor);
  return [blank ? BLANK : astray, trains && TRAINS].filter((text) => typeof text === "string");
}
