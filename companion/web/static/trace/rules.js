/** @type {TraceScreen} */
export const Rules = () => null;
