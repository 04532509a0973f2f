import type { components, operations } from "../../api/schema";

type Schemas = components["schemas"];

export type Card = Schemas["FragmentCards"];
export type Correction = Schemas["SongCorrection"];
export type Passage = Schemas["PassageView"];

/** A kind of fragment, or what several make together. */
export type Node = operations["motet_library_api_piece_fragment"]["parameters"]["path"]["kind"];
export type Below = Partial<Record<Node, Node[]>>;
export type Bars = [number, number];
