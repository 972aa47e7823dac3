// Shapes of the tracer's forms.

/** A ticket as far as it has been typed. */
interface TypedTicket {
  a: string;
  b: string;
  points: string;
  deck: string;
  /** The field that last had the focus. */
  field: "a" | "b" | "points";
  /** Which of the cities on offer Enter takes. */
  marked: number;
  /** Why it was not taken. */
  problem: string;
}

interface TicketTyping {
  draft: Api.Draft;
  entry: TypedTicket;
  /** The tickets that it must not repeat. */
  others: Api.DraftTicket[];
  /** False for a ticket that is being corrected, which keeps its points. */
  suggests: boolean;
  update(values: Partial<TypedTicket>): void;
  take(ticket: Api.DraftTicket): void;
}

interface RulesForm {
  session: Tracing;
  list: Api.TracingList;
  /** What holds wherever the draft says nothing. */
  inherited: Api.DraftRules;
  /** What holds. */
  rules: Api.DraftRules;
  /** What was typed for a number and is none, by field. `value` is the number that holds instead. */
  slips: Map<string, { rule: string; text: string; value: number; problem: string }>;
  set(values: Api.DraftRules, typing?: string): void;
}

interface AmountField {
  /** Its key in edition.toml. */
  rule: string;
  label: string;
  /** What a message calls it, where the label does not tell it from the others. */
  name?: string;
  value: number;
  range: number[];
}
