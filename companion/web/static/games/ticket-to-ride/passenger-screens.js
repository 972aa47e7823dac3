import { onDemand } from "../../lib/on-demand.js";

const screens = onDemand(() => import("./passengers.js"));

/** The screens for passengers and merchandise, if the edition has them. @param {Ride} app */
export const passengerScreens = (app) => app.edition.passengers && screens.now(app);
