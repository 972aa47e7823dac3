// The cards' stickers: opening their enrolment, and tapping the simulated ones.
import { onDemand } from "../../lib/on-demand.js";

const enrolment = onDemand(() => import("./enrolment.js"));

/** @param {Trains} app */
export const openEnrolment = (app) => enrolment.use(app, ({ enrol }) => enrol(app, uid));

/** @param {{ value: string }} sticker */
const uid = ({ value }) => `04c0de000000${value.padStart(2, "0")}`;

/**
 * Holds a card's simulated sticker to the simulated reader.
 * @param {Trains} app @param {string} value
 */
export const tapSimulated = (app, value) => app.send("/api/sim/tap", { uid: uid({ value }) });
