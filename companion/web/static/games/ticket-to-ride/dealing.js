import { onDemand } from "./on-demand.js";

/** The screens of a dealt game. They are built on the others, so only entry points import this. */
export const dealtScreens = onDemand("The cards", () => import("./dealt/index.js"));
