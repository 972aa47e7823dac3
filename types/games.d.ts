// What the families in games/ share.

/** An action as a phone writes it, in which a pair of cities is any list. */
type Sent<Action> = {
  [Field in keyof Action]: Action[Field] extends [string, string] ? string[] : Action[Field];
};

/** An action that lacks some fields, which are filled in later. */
type Lacking<Action, Fields extends string> = Action extends unknown ? Omit<Action, Fields> : never;

type BodyFor<G extends Game, Path> = Path extends "/api/actions" ? G["action"] : object;

/** A line of the history, with one family's actions. */
type LineOf<G extends Game> = Omit<Api.HistoryLine, "action"> & { action: G["action"] | null };

/** The app as a family sees it, which also checks the actions that it sends. */
interface FamilyApp<G extends Game> extends App<G> {
  player(colour: string): PlayerOf<G>;
  player(colour: string | null | undefined): PlayerOf<G> | undefined;
  act(action: G["action"]): Promise<boolean>;
  send<Path extends PathTo<Served>>(path: Path, body?: BodyFor<G, Path>): Promise<boolean>;
  submit<Path extends PathTo<Served>>(
    path: Path,
    body?: BodyFor<G, Path> | (BodyFor<G, Path> & { as_of: string | undefined }),
  ): Promise<boolean>;
}

/** A handler. */
type Take<T> = (value: T) => unknown;

/** An enrolment of stickers whose deck has arrived. */
type DeckEnrolment = Parameters<StickerBox["Overview"]>[0];

/** Fails unless `Module` is a `Contract`. The shell loads a family by name, so it cannot check. */
type Fulfils<Contract, Module extends Contract> = Module;
