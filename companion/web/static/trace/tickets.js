/** @type {TraceScreen} */
export const Tickets = () => null;
