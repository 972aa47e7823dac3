import { noteAnswer } from "./double-touch.js";
import { tr } from "./language.js";

const TIMEOUT_MS = 8000;
const RETRY_AFTER_MS = [300, 1000, 2500];
const SILENCE = tr(
  "The table did not answer. Check the Wi-Fi, then see whether that went through.",
);

/** An error whose message is for the player. `status` is 0 when it is not the server's. */
export class Refusal extends Error {
  // The write was made from a state that has changed since.
  outOfDate = false;
  /** @type {Json | undefined} */
  answer;

  /** @param {string} message */
  constructor(message, status = 0) {
    super(message);
    this.status = status;
  }
}

/**
 * Returns a caught refusal, and throws anything else on: that is a bug.
 * @param {unknown} error
 */
export function asRefusal(error) {
  if (error instanceof Refusal) return error;
  throw error;
}

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @type {Get} */
export const get = (path) => request(path, {});

export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * Posts JSON. Every retry carries the same key, so a write happens only once.
 * @type {Post}
 */
export function post(path, body = {}, key = newKey()) {
  const headers = { "Content-Type": "application/json", "Idempotency-Key": key };
  return request(path, { method: "POST", headers, body: JSON.stringify(body) });
}

/** @param {string} path @param {RequestInit} options */
async function request(path, options) {
  const asked = performance.now();
  let reply = await attempt(path, options);
  for (const pause of RETRY_AFTER_MS) {
    reply ??= await sleep(pause).then(() => attempt(path, options));
  }
  noteAnswer(asked);
  if (!reply) throw new Refusal(SILENCE);
  const answer = parse(reply.text);
  if (reply.ok) return answer;
  const detail = [answer?.plain, answer?.detail].find((said) => typeof said === "string");
  const { status } = reply;
  const words = detail ?? tr("The table could not do that (error {status}).", { status });
  throw Object.assign(new Refusal(words, status), { answer, outOfDate: Boolean(answer?.out_of_date) });
}

/** @param {string} path @param {RequestInit} options */
async function attempt(path, options) {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(path, {
      ...options,
      cache: "no-store",
      signal: controller.signal,
    });
    return { ok: response.ok, status: response.status, text: await response.text() };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/** @param {string} text */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
