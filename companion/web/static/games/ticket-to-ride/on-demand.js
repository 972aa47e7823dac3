/**
 * Makes a getter for a module that only some games need. The first call fetches it, and the getter
 * gives null until the module and its `ready` have arrived. `what` names it if that fails.
 */
export function onDemand(what, load) {
  let loading = null;
  let loaded = null;
  return (app) => {
    loading ??= load().then(
      async (module) => {
        await module.ready;
        loaded = module;
        app.render();
      },
      () => app.notices.show({ kind: "refused", text: `${what} did not load. Reload the page.` }),
    );
    return loaded;
  };
}
