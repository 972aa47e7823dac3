// Shapes of the photo page.

type Review = import("../companion/web/static/photo/review.js").Review;
type Session = import("../companion/web/static/photo/session.js").Session;
/** A session that has a reading. */
type Reviewing = Session & { review: Review };

/** Only Ticket to Ride boards can be read. */
type PhotoEdition = Api.CatalogueView & Api.TicketToRideCatalogue;
type Reading = Omit<Api.PhotoReading, "picture" | "editions" | "rivals"> & {
  editions: PhotoEdition[];
  rivals?: PhotoEdition[];
};
/** A colour, or null for nobody. */
type Owner = string | null;

/** A track or a city, as far as drawing on it goes. */
interface Marked {
  /** Where it lies: x, y and an angle for each space. */
  spots: number[][];
  track?: Api.PlannedTrack;
  /** The other tracks of its route. */
  beside: (Marked & { track: Api.PlannedTrack })[];
}

/** A track or a city, as it was read. */
interface Place extends Marked, Api.Sighting {
  id: string;
  name: string;
  cities: string[];
  beside: TrackPlace[];
}
type TrackPlace = Place & { track: Api.PlannedTrack };

type HouseRules = { trains?: number; doubles?: Api.Doubles };
/** What a tab keeps of a review. */
type SavedReview = Pick<Review, "game" | "reading"> &
  Partial<Pick<Review, "answers" | "edition" | "names" | "added" | "options" | "sent" | "choices">>;

/** Something in a reading that the rules would refuse. */
interface Problem {
  text: string;
  /** The places to look at. */
  places: Place[];
  /** A house rule that would allow it. */
  allow?: { label: string; options: HouseRules };
}
type FindsProblems = (review: Review, players: Named[]) => Iterable<Problem>;

/** The places that the board warns of, and those whose owner it shows. */
type PhotoMarks = { flagged?: Place[]; shown?: Place[] };

/** The server at work. With no `share`, its length is unknown. */
type Progress = { text: string; share: number | null; stop: AbortController };
/** A picture whose corners are being marked. */
type Marking = { picture: string; corners: number[][]; element?: HTMLElement };
