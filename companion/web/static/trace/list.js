/** @type {(app: Phone) => View} */
export const List = () => null;
