import { onDemand } from "./on-demand.js";

const screens = onDemand("The passengers", () => import("./passengers.js"));

/** The screens for passengers and merchandise, or null in an edition that has none. */
export const passengerScreens = (app) => app.edition.passengers && screens(app);
