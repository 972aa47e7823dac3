import { Refusal } from "./api.js";

/**
 * Wraps a module that is fetched when it is first needed, which keeps the first load small.
 * @template T @param {() => Promise<T>} load
 */
export function onDemand(load) {
  /** @type {T | undefined} */
  let loaded;
  let asked = false;

  /** Calls `then` with the module. @param {Phone} app @param {(module: T) => unknown} then */
  function use(app, then) {
    if (loaded) return void then(loaded);
    const failed = () => app.refused(new Refusal("That screen did not load. Reload the page."));
    load().then((module) => then((loaded = module)), failed);
  }

  /** The module, or nothing until it has arrived, which redraws. @param {Phone} app */
  function now(app) {
    if (!loaded && !asked) use(app, () => app.render());
    asked = true;
    return loaded;
  }

  return { use, now };
}
