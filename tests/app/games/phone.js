// Enough of a phone for the logic that draws nothing. Import it before the modules under test.

globalThis.addEventListener = () => {};

/** An app whose writes are all accepted, and are listed in `sent`. */
export function phone(state, more = {}) {
  const app = {
    state: { game: 1, revision: 1, history: [], owners: {}, players: [], ...state },
    seat: null,
    joined: true,
    memory: new Map(),
    sent: [],
    refusals: [],
    render() {},
    refused: (error) => app.refusals.push(error),
    player: (colour) => app.state.players.find((player) => player.colour === colour),
    act: (action) => app.send("/api/actions", action),
    async send(path, body) {
      app.sent.push(body);
      return true;
    },
    ...more,
  };
  return app;
}

export const players = (...colours) =>
  colours.map((colour) => ({ colour, name: colour, tickets_entered: 0 }));

/** Lets every promise that is ready run. */
export const settled = () => new Promise((resolve) => setImmediate(resolve));
