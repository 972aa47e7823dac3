// Shapes that the files of shell/ pass among themselves, and what they need of other pages.

/** A page that can be joined with the table code. */
interface Joins {
  joined: boolean;
  change: Change;
  notices?: { dropRefusals(): void };
  submit(path: "/api/join", body: object): Promise<unknown>;
}

/** A page that shows dialogs. */
interface Dialogs {
  dialog: Dialog | null;
  open(title: View, view: () => View): void;
  close(): void;
}

interface Confirmation {
  title: View;
  text: View;
  /** The label of the button that goes ahead. */
  yes: string;
  proceed: () => unknown;
}

/** A notice on show. `seated` has the names, by colour, of those whom it says sat down. */
type Shown = Notice & { seated?: Dict<string> };

/** A correction, or one of its parts. */
interface Fix {
  fix?: string;
  entry?: number;
  after?: number;
  action?: object;
  fixes?: Fix[];
}

/** Returns to the dialog before. */
type Back = () => unknown;
/** A correction that cannot be made alone. */
type Pending = { fix: Fix; back: Back };
/** A line of the history that can be put right. */
type Editable = Api.CorrectedLine | Api.MoveLine;
/** Leads on from a conflict to that line of the history, or with null to a choice of lines. */
type Amend = (earlier: Pending, line: Editable | null) => void;
type Whole = { lines: Api.CorrectedLine[] | null; revision: number | null };

/** The new-game form's answers, by option. */
type Chosen = Json;

/** A phone's plan for the next game. */
interface Draft {
  editions: Api.BoxView[];
  roster: import("../companion/web/static/shell/roster.js").Roster;
  options: Chosen;
  edition?: Api.BoxView;
  /** The id of the edition to begin with. */
  wanted?: string;
  family?: Family;
  details?: Api.EditionView;
  browsing?: boolean;
  failed?: boolean;
  /** When `editions` was last asked for. */
  fetchedAt?: number;
}

type Ready = Draft & Required<Pick<Draft, "edition" | "family">>;

interface RosterRow {
  colour: string;
  /** Null if nobody plays this colour. */
  name: string | null;
  /** The colour that this player had, if the box lacks it. Otherwise the row's own. */
  from: string;
  /** For a computer. */
  level?: Api.Level;
  seat?: Named;
  suggested?: boolean;
}
