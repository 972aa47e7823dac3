// The server speaks at least every 10 s. Silence is the only sign of a stream that iOS dropped.
const SILENCE_MS = 13000;
const GRACE_MS = 2000;
const RETRY_MS = 1500;

/**
 * Follows an event stream while the page is visible: a browser has only six connections to one
 * server. `onMessage(data, first)` is told which message opens a connection.
 * Returns a function that reconnects, as is needed once the cookies have changed.
 * @param {string} url
 * @param {{ onMessage(data: Streamed, first: boolean): void, onStale(): void }} listener
 */
export function follow(url, { onMessage, onStale }) {
  /** @type {EventSource} */
  let source;
  let [redial, doubt] = [0, 0];

  function hangUp() {
    source?.close();
    clearTimeout(redial);
  }

  /** @param {number} ms @param {() => void} step */
  function after(ms, step) {
    clearTimeout(redial);
    redial = setTimeout(step, ms);
  }

  function connect() {
    hangUp();
    if (document.hidden) return;
    let first = true;
    doubt ||= setTimeout(onStale, GRACE_MS);
    after(SILENCE_MS, connect);
    source = new EventSource(url);
    source.onmessage = (event) => {
      clearTimeout(doubt);
      doubt = 0;
      after(SILENCE_MS, giveUp);
      onMessage(JSON.parse(event.data), first);
      first = false;
    };
    source.onerror = () => {
      source.close();
      after(RETRY_MS, connect);
    };
  }

  function giveUp() {
    onStale();
    connect();
  }

  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  connect();
  return connect;
}
