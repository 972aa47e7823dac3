// The map (map/map.js).

type BoardMap = ReturnType<typeof import("../companion/web/static/map/map.js").createMap>;
type Mark = keyof typeof import("../companion/web/static/map/track.js").MARKS;
type Zoom = ReturnType<typeof import("../companion/web/static/map/zoom.js").createZoom>;
type Point = { x: number; y: number };
type Size = { width: number; height: number };
type Layers = Dict<SVGGElement>;

/** What stands in a city. */
interface Pieces {
  /** Top first. */
  tokens?: number[];
  /** The tokens' colour. */
  stack?: string;
  passenger?: string;
  station?: string;
}

/** All that a map shows. Under each mark's name are the ids of the tracks that have it. */
interface MapView extends Partial<Record<Mark, readonly number[]>> {
  /** Track id to colour. */
  owners?: Dict<string | undefined>;
  /** The names to highlight. */
  cities?: readonly string[];
  /** By city. */
  pieces?: Dict<Pieces>;
  /** Track colour to a path, which then stays printed. */
  signs?: Dict<string>;
}

interface MapHandlers {
  /** `rivals` are the other routes' tracks that the finger may have meant, nearest first. */
  onTrack?: (id: number, rivals: number[]) => unknown;
  onCity?: (name: string) => unknown;
}

/** A track or city that can be picked. */
interface MapTarget {
  group: SVGGElement;
  distance: (x: number, y: number) => number;
  /** For a track, what it shares with those parallel to it. */
  route?: string;
  track?: number;
  pick: (rivals: number[]) => unknown;
}

type Aim = { target?: MapTarget; rivals: number[] };

type DrawSvg = <Name extends keyof SVGElementTagNameMap>(
  parent: Element | null,
  tag: Name,
  attributes?: Dict<string | number | boolean>,
) => SVGElementTagNameMap[Name];
