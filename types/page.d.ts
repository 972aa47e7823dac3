// What `h` takes and makes (lib/dom.js), and what the routes answer (lib/api.js).
// The types in this folder are global, so that an annotation needs no import.

type Json = { [key: string]: unknown };
type Dict<T> = Record<string, T>;
type Timer = ReturnType<typeof setTimeout>;

/** Anything that can be drawn. Null, undefined and false draw nothing. */
type View =
  | import("../companion/web/static/lib/dom.js").Tag
  | Node
  | string
  | number
  | false
  | null
  | undefined
  | readonly View[];

/** The element that a selector such as "button.primary" makes. */
type ElementOf<S extends string> = S extends `${infer Name}.${string}`
  ? ElementOf<Name>
  : S extends keyof HTMLElementTagNameMap
    ? HTMLElementTagNameMap[S]
    : HTMLElement;

type Handlers<E> = {
  [Name in keyof HTMLElementEventMap as `on${Name}`]?:
    | ((event: HTMLElementEventMap[Name] & { target: E; currentTarget: E }) => unknown)
    | null
    | false;
};

/** An element's attributes and handlers. */
interface Props<E = HTMLElement> extends Handlers<E> {
  /** Its identity within a list. */
  key?: string | number | null;
  style?: Dict<string | number>;
  /** Called with the new element, once it is in the page. */
  mount?: (element: E) => unknown;
  [attribute: string]: unknown;
}

type H = <S extends string>(
  selector: S,
  first?: Props<ElementOf<S>> | View,
  ...children: View[]
) => View;

type Submit = (fields: Dict<string>, form: HTMLFormElement) => unknown;
type Drawn = { view: View; node: Node };
type Box = Pick<DOMRect, "left" | "right" | "top" | "bottom">;

type GetPath = Api.Get["path"] | `${Api.Get["path"]}?${string}`;
type PostPath = Api.Post["path"];

/** A path's slashes. An id in a route's path would otherwise also match `id/more`. */
type Slashes<Path> = Path extends `${string}/${infer Rest}` ? `/${Slashes<Rest>}` : "";

type AnswerOf<Route, Path> = Route extends { path: infer Known extends string; answer: infer A }
  ? Path extends Known | `${Known}?${string}`
    ? Slashes<Path> extends Slashes<Known>
      ? A
      : never
    : never
  : never;

/** The routes that answer a POST with a `T`. */
type PathTo<T> = Extract<Api.Post, { answer: T }>["path"];

type Get = <P extends GetPath>(path: P) => Promise<AnswerOf<Api.Get, P>>;
type Post = <P extends PostPath>(
  path: P,
  body?: object,
  key?: string,
) => Promise<AnswerOf<Api.Post, P>>;

type Refusal = import("../companion/web/static/lib/api.js").Refusal;

interface Stored<T> {
  read(): T | null;
  write(value: T | null): void;
}
