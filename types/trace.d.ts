// Shapes of the tracer's page.

/** The tracing that is open. */
type Tracing = import("../companion/web/static/trace/session.js").Session;
type TraceStep = "photo" | "cities" | "routes" | "tickets" | "rules" | "finish";
/** A step's screen. `target` is what the address asks it to select. */
type TraceScreen = (app: Phone, session: Tracing, target?: string) => View;

type DraftTickets = Api.Draft["tickets"];
type FieldsEdit = { set: Json; unset: string[] };
type ListEdit<T> = { added: T[]; removed: number[]; changed: Dict<FieldsEdit> };

interface DraftEdit {
  fields: FieldsEdit;
  rules: FieldsEdit;
  cities: ListEdit<Api.DraftCity>;
  tracks: ListEdit<Api.DraftTrack>;
  /** The added tracks whose routes are new. */
  begun?: number[];
  tickets: { before: DraftTickets; after: DraftTickets } | null;
}

type Unsaved = { edit: DraftEdit };
/** An item of an outbox. */
type Posted<T> = T & { key: string };

type Editor = import("../companion/web/static/trace/editor.js").Editor;
type Viewport = import("../companion/web/static/trace/viewport.js").Viewport;
type RouteTool = import("../companion/web/static/trace/route-tool.js").RouteTool;
type SelectedRoute = NonNullable<RouteTool["route"]>;

/** A point on the board, and a space with its angle. */
type Mm = [x: number, y: number];
type MmSpace = [x: number, y: number, degrees: number];
/** Two cities, by id. */
type Ends = { a: number; b: number };
type Printed = { dots: Mm[]; spaces: MmSpace[] };
type Suggested = Omit<Api.DraftTrack, "id" | "a" | "b">;

/** A line from `a` to `b` that waits for its tracks. The first that it adds gets its `id`. */
interface RouteStroke extends Ends {
  id: number;
  line: Mm[];
  /** `refit` keeps the route's tracks, and gives them new spaces. */
  wish: "new" | "replace" | "parallel" | "refit";
  length?: number;
}

type Selected =
  /** `spot` is where it will be, once it has a name. */
  | { kind: "city"; id: number; spot?: Mm }
  /** A route's first city. `line` was drawn from it, and reached no other. */
  | { kind: "start"; a: number; line?: Mm[] }
  /** `drawn` is the line that it came from, and `again` one that was drawn over it. */
  | (Ends & { kind: "route"; track?: number; space?: number; drawn?: Mm[]; again?: Mm[] })
  /** Printed spaces that no route covers. */
  | { kind: "gap"; row: MmSpace[] };

/** Something to check. It has one of the optional fields. */
interface Doubt {
  key: string;
  points: number[][];
  city?: Api.DraftCity;
  dot?: Mm;
  track?: Api.DraftTrack;
  row?: MmSpace[];
}

interface Drag {
  does: "draw" | "move";
  move(point: Mm): void;
  drop(point: Mm): void;
  cancel(): void;
}

/** What a step does with the photo. `reach` is how far from a thing a pointer may be, in mm. */
interface Tool {
  scene(): Scene;
  /** The drag that would begin here. Asking changes nothing. */
  grab(point: Mm, reach: number): Drag | null;
  touch(point: Mm, reach: number): void;
  /** The point of the selection that must stay in view. */
  focus?(): Mm | undefined;
  doubts?(): Doubt[];
  visit?(doubt: Doubt): void;
  /** Moves the selection, and answers whether there was one to move. */
  nudge?(by: Mm): boolean;
  remove?(): void;
}

type SceneCity = Api.DraftCity & { label: string; chosen: boolean; doubtful: boolean };
type SceneLine = { points: Mm[]; look: string };
type SceneHandle = { does: "turn" | "move"; on: MmSpace; at: number[] };

/** What is drawn over the photo. */
interface Scene {
  cities: SceneCity[];
  tracks?: (Api.DraftTrack & { chosen: boolean })[];
  looseDots?: Mm[];
  looseSpaces?: MmSpace[];
  framed?: MmSpace[];
  /** The spaces of each track that gets a question mark. */
  queries?: MmSpace[][];
  lines?: SceneLine[];
  handles?: SceneHandle[];
}

/** What is asked about an unsure suggestion. */
type Asking = { question: string; agree(): void };
type ListRow = { id: number; name: string; note: string; choose(): void };
