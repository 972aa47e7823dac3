/** @type {TraceScreen} */
export const Finish = () => null;
