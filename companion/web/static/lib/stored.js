/** Reads and writes a JSON value that outlasts a reload. With storage switched off, it does not. */
export function stored(name) {
  let unsaved = null;
  return {
    read() {
      try {
        return unsaved ?? JSON.parse(localStorage.getItem(name));
      } catch {
        return null;
      }
    },
    write(value) {
      try {
        localStorage.setItem(name, JSON.stringify(value));
        unsaved = null;
      } catch {
        unsaved = value;
      }
    },
  };
}
