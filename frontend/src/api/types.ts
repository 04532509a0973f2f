/** Short names for the server's shapes. `make types` regenerates schema.d.ts. */
import type { components } from "./schema";

type Schemas = components["schemas"];

export type Addresses = Schemas["Addresses"];
export type Arrangement = Schemas["Arrangement"];
export type Bar = Schemas["BarView"];
export type BlindSample = Schemas["BlindSample"];
export type Change = Schemas["Change"];
export type Combination = Schemas["Combination"];
export type Comparison = Schemas["Comparison"];
export type Curriculum = Schemas["Curriculum"];
export type Entry = Schemas["Entry"];
export type Excerpt = Schemas["Excerpt"];
export type Excerpts = Schemas["Excerpts"];
export type Facts = Schemas["Facts"];
export type Finding = Schemas["Finding"];
export type Findings = Schemas["Findings"];
export type Flow = Schemas["FlowView"];
export type FragmentCards = Schemas["FragmentCards"];
export type Job = Schemas["JobView"];
export type Knobs = Schemas["Knobs"];
export type Label = Schemas["Label"];
export type Landmarks = Schemas["Landmarks"];
export type LibraryListing = Schemas["Library"];
export type MarkedNote = Schemas["NoteView"];
export type Marks = Schemas["Marks"];
export type Matrix = Schemas["MatrixView"];
export type Method = Schemas["Method"];
export type Mix = Schemas["Mix"];
export type Neighbours = Schemas["Neighbours"];
export type Novelty = Schemas["Novelty"];
export type Page = Schemas["Page"];
export type Pair = Schemas["Duet"];
export type Part = Schemas["PartView"];
export type Piece = Schemas["PieceView"];
export type Playable = Schemas["Playable"];
export type Ranking = Schemas["RankingView"];
export type RankingSummary = Schemas["RankingSummary"];
export type Recipe = Schemas["Recipe"];
export type Room = Schemas["RoomView"];
export type RoomSummary = Schemas["RoomSummary"];
export type Row = Schemas["Row"];
export type RuleHistogram = Schemas["Histogram"];
export type RuleNode = Schemas["Node"];
export type Score = Schemas["Score"];
export type Source = Schemas["Source"];
export type Step = Schemas["Step"];
export type Style = Schemas["StyleView"];
export type StyleChanges = Schemas["StyleChanges"];
export type StyleSummary = Schemas["StyleSummary"];
export type Trace = Schemas["TraceView"];
export type Writing = Schemas["Writing"];

export type Kind = Schemas["Facts"]["kinds"][number];
export type Scope = Schemas["Knobs"]["scope"];

export interface PageQuery {
  first: number;
  last: number;
  width: number;
}
