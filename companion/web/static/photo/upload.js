import { Refusal } from "../lib/api.js";
import { locale, tr } from "../lib/language.js";

// Longer than the server allows for sending a picture, waiting in its queue and reading it.
const TIMEOUT_MS = 500_000;
const SILENCE = tr("The table did not answer. Check the Wi-Fi, then try again.");

/** The reader found no board, so marking its corners may help. */
export class NoBoard extends Refusal {}

/** Returns a picture's name, or refuses it for having over `most` bytes. @param {Blob} file */
export function nameIfSmallEnough(file, most = Infinity) {
  const name = (file instanceof File && file.name) || tr("photo");
  if (file.size <= most) return name;
  const limit = (most / 1e6).toLocaleString(locale);
  throw new Refusal(tr("{file} is larger than the limit of {limit} MB.", { file: name, limit }), 413);
}

/**
 * Posts a body and answers with a Blob. Unlike `fetch`, it tells `onSent` what share has left.
 * @param {string} path @param {Blob | string} body
 * @param {{ onSent?: (share: number) => void, signal: AbortSignal }} options
 * @returns {Promise<Blob>}
 */
export function upload(path, body, { onSent, signal }) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", path);
    Object.assign(request, { responseType: "blob", timeout: TIMEOUT_MS });
    request.upload.onprogress = ({ loaded, total }) => onSent?.(loaded / total);
    request.upload.onload = () => onSent?.(1);
    request.onloadend = async () => {
      if (request.status === 200) resolve(request.response);
      else reject(await refusal(request));
    };
    signal.onabort = () => request.abort();
    request.send(body);
  });
}

/** @param {XMLHttpRequest} request */
async function refusal({ status, response }) {
  /** @type {{ detail?: string, no_board?: boolean }} */
  const said = await new Response(response).json().catch(() => ({}));
  return new (said.no_board ? NoBoard : Refusal)(said.detail ?? SILENCE, status);
}

/** @type {(blob: Blob) => Promise<string>} */
export function dataAddress(blob) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.readAsDataURL(blob);
  });
}
