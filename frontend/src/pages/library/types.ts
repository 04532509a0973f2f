import type { components, operations } from "../../api/schema";

type Schemas = components["schemas"];

export type Card = Schemas["FragmentCards"];
export type Correction = Schemas["SongCorrection"];
export type Passage = Schemas["PassageView"];

/** A kind of fragment, or what several make together. */
export type Node = operations["motet_library_api_piece_fragment"]["parameters"]["path"]["kind"];
export type Below = Partial<Record<Node, Node[]>>;
export type Bars = [number, number];

export type Collection = Schemas["CollectionView"];
export type DeletedPiece = Schemas["DeletedPiece"];
export type PartCorrection = Schemas["PartCorrection"];
export type Shelves = Schemas["Shelves"];
export type Understanding = Schemas["Understanding"];

/** Takes a way to make the new correction from the one in force. Resolves to any refusal. */
export type Correct = (change: (old: Correction) => Correction) => Promise<string | null>;
