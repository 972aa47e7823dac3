/**
 * Reads and writes a JSON value that outlasts a reload. With storage switched off, it is kept
 * in memory.
 * @template T
 * @param {string} name @param {"localStorage" | "sessionStorage"} area
 * @returns {Stored<T>}
 */
export function stored(name, area = "localStorage") {
  /** @type {T | null} */
  let unsaved = null;
  return {
    read() {
      try {
        return unsaved ?? JSON.parse(window[area].getItem(name) ?? "null");
      } catch {
        return null;
      }
    },
    write(value) {
      try {
        window[area].setItem(name, JSON.stringify(value));
        unsaved = null;
      } catch {
        unsaved = value;
      }
    },
  };
}
