// The page's address: `#tracing/step`, and after it what to select there, as in `#3/routes/41`.

/** @type {TraceStep[]} */
export const STEPS = ["photo", "cities", "routes", "tickets", "rules", "finish"];

/**
 * With no step, the tracing opens where its work has got to.
 * @param {Api.TracingView["id"]} tracing @param {TraceStep} [step]
 * @param {string | number} [target] A city's or track's id, a ticket's index or a rule's key.
 */
export const addressOf = (tracing, step, target) =>
  `#${[tracing, step, target]
    .filter((part) => part != null)
    .map(encodeURIComponent)
    .join("/")}`;

/** @param {string} hash @returns {{ tracing: string | null, step?: TraceStep, target?: string }} */
export function readAddress(hash) {
  const [, tracing = null, step, target] = /^#([\w-]+)(?:\/(\w+)(?:\/([\w.-]+))?)?$/.exec(hash) ?? [];
  return { tracing, step: STEPS.find((known) => known === step), target };
}
