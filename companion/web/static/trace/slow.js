// Requests that wait for the picture process, which on a Pi takes longer than `lib/api.js` allows.
import { Refusal } from "../lib/api.js";
import { tr } from "../lib/language.js";

const TIMEOUT_MS = 180_000;
export const RETRY_MS = 2000;

/** Whether the same request may well succeed in a moment. @param {Refusal} refusal */
export const mayPass = ({ status }) => [0, 401, 408, 429, 503].includes(status);

/**
 * Gets, or with a body posts, once.
 * @type {<P extends GetPath | PostPath>(path: P, body?: object) => Promise<AnswerOf<Api.Get | Api.Post, P>>}
 */
export async function slowly(path, body) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), TIMEOUT_MS);
  const write = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(path, { ...write, signal: stop.signal }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  clearTimeout(timer);
  if (response?.ok && answer) return answer;
  const said = [answer?.plain, answer?.detail].find((words) => typeof words === "string");
  const silence = tr("The table did not answer. Check the Wi-Fi, then try again.");
  const refusal = new Refusal(said ?? silence, response?.ok ? 0 : response?.status);
  throw Object.assign(refusal, { outOfDate: Boolean(answer?.out_of_date) });
}
