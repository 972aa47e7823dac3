/**
 * Makes a getter for a value that lasts until the next game. Call it once, at a module's top.
 * @type {<T, A extends { memory: object } = Phone>(create: (app: A) => T) => (app: A) => T}
 */
export function kept(create) {
  const values = new WeakMap();
  return (app) => {
    if (!values.has(app.memory)) values.set(app.memory, create(app));
    return values.get(app.memory);
  };
}
