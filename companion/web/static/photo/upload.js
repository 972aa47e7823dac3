import { Refusal } from "../lib/api.js";

// Longer than the server allows for sending a picture, waiting in its queue and reading it.
const TIMEOUT_MS = 500_000;
const SILENCE = "The table did not answer. Check the Wi-Fi, then try again.";

/** Posts a body and answers with a Blob. Unlike `fetch`, it tells `onSent` what share has left. */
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

async function refusal({ status, response }) {
  const said = await new Response(response).json().catch(() => ({}));
  return Object.assign(new Refusal(said.detail ?? SILENCE, status), { noBoard: said.no_board });
}

export function dataAddress(blob) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.readAsDataURL(blob);
  });
}
