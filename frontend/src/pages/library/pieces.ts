import { answer } from "../../api/answer.svelte";
import { api, data } from "../../api/client";
import { openRoom } from "../../api/rooms";
import type { Kind, Page, PageQuery, Piece, Playable } from "../../api/types";
import type { Bars, Card, Node } from "./types";

export function piecePath<Query = undefined>(id: string, query?: Query) {
  return { params: { path: { piece_id: id }, query: query as Query } };
}

/** The title and facts of a song that a page knows only by its revision. */
export function cardOf(song: () => string | undefined) {
  return answer<Pick<Piece, "song" | "title" | "facts">>()(song, (song) =>
    api.GET("/api/songs/{song}", { params: { path: { song } } }),
  );
}

export function notesOf(piece: Piece) {
  return data<Playable>(api.GET("/api/library/{piece_id}/notes", piecePath(piece.id)));
}

export function engravePiece(id: string, page: PageQuery) {
  return data<Page>(api.GET("/api/library/{piece_id}/notation", piecePath(id, page)));
}

export function fragmentOf(id: string, kind: Node, [start, end]: Bars) {
  const params = { path: { piece_id: id, kind }, query: { start, end } };
  return api.GET("/api/library/{piece_id}/fragments/{kind}", { params });
}

export function changePiece(piece: Piece, body: { title?: string; shared?: boolean }) {
  return data<Piece>(api.PATCH("/api/library/{piece_id}", { ...piecePath(piece.id), body }));
}

/** Go to a new room that has some of the piece's fragments in their slots. */
export function openWith(piece: Piece, kinds = piece.facts.kinds, bars = piece.facts.opening) {
  const held = kinds.filter((kind) => piece.facts.kinds.includes(kind));
  const slots = Object.fromEntries(held.map((kind) => [kind, { song: piece.song, bars }]));
  return openRoom(`${piece.title} mashup`, { shelf: [piece.song], slots });
}

export function isCorrected({ correction: { parts, chords, ...others } }: Piece): boolean {
  return Object.values({ ...others, ...parts, ...chords }).some((value) => value !== null);
}

/** A saved fragment has only the one. */
export function kindOf({ facts }: Card | Piece): Kind {
  return facts.kinds[0] as Kind;
}

/** How much of its song a saved fragment gives away. */
export function holds(kind: Kind): string {
  if (kind === "texture") return "It holds these bars’ backing, chords and all, but not the tune.";
  if (kind === "dynamics")
    return "It holds when each note is played and how loudly, but no pitches.";
  return `It holds the ${kind} of these bars, and none of the song’s other notes.`;
}

/** Where a piece comes from, in a word or two. */
export function provenance({ style, shared_by }: Piece): string {
  return style || (shared_by ? `From ${shared_by}` : "Yours");
}
