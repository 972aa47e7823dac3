/**
 * Reads and writes a JSON value that outlasts a reload. With storage switched off, it does not.
 * In the `area` "sessionStorage", it goes with the tab.
 */
export function stored(name, area = "localStorage") {
  let unsaved = null;
  return {
    read() {
      try {
        return unsaved ?? JSON.parse(window[area].getItem(name));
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
