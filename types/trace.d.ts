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
  tickets: { before: DraftTickets; after: DraftTickets } | null;
}

type UnsavedEdit = { key: string; edit: DraftEdit };
