import { api, data } from "../../api/client";
import type { Piece, Playable } from "../../api/types";

export function notesOf(piece: Piece) {
  return data<Playable>(
    api.GET("/api/library/{piece_id}/notes", { params: { path: { piece_id: piece.id } } }),
  );
}

/** The pieces that mention every word of a search. */
export function matching(pieces: Piece[], search: string): Piece[] {
  const words = search.toLowerCase().split(/\s+/);
  return pieces.filter(({ title, style, facts }) => {
    const text = `${title} ${style} ${facts.composer} ${facts.key} ${facts.metre}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
}
