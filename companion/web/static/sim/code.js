import { askForCode } from "../shell/join.js";

/**
 * Wraps an action so that a phone which has not joined is asked for the code instead.
 * @type {<T extends unknown[]>(app: Phone, action: (...of: T) => unknown) => typeof action}
 */
export const withCode = (app, action) => (...of) => (app.joined ? action(...of) : askForCode(app));
