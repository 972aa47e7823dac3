import { onDemand } from "../../lib/on-demand.js";

/** The screens of a dealt game. They are built on the others, so only entry points import this. */
export const dealtScreens = onDemand(async () => {
  const screens = await import("./dealt/index.js");
  return screens.ready.then(() => screens);
}).now;
