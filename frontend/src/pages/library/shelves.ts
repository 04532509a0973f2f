/** Keeping the library in order: collections, sharing with a class, and deleting with undo. */
import { api, data } from "../../api/client";
import type { Piece } from "../../api/types";
import { toasts } from "../../ui/toasts.svelte";
import { count } from "../../words";
import type { Collection, Shelves } from "./types";

/** Some pieces to act on. Those that are chosen but not on the page are known only by their ids. */
export interface Chosen {
  ids: string[];
  known: Piece[];
}

export const only = (piece: Piece): Chosen => ({ ids: [piece.id], known: [piece] });
export const isOwn = ({ slug, shared_by }: Piece) => !slug && !shared_by;
export const getShelves = () => data<Shelves>(api.GET("/api/shelves"));

export function nameOf({ ids, known: [first] }: Chosen): string {
  return ids.length === 1 && first ? `“${first.title}”` : count(ids.length, "song");
}

/** Whether something holds of all the pieces, or none. It is undefined for some, or if unknown. */
export function holdsOf({ ids, known }: Chosen, test: (piece: Piece) => boolean) {
  const [first, ...others] = new Set(known.map(test));
  return known.length === ids.length && !others.length ? first : undefined;
}

export function makeCollection(title: string, pieces: string[] = []) {
  return data<Collection>(api.POST("/api/collections", { body: { title, pieces } }));
}

export function collectionPath({ id }: Collection) {
  return { params: { path: { collection_id: id } } };
}

export function changeCollection(
  collection: Collection,
  changes: { title?: string; add?: string[]; remove?: string[] },
) {
  const body = { add: [], remove: [], ...changes };
  return api.PATCH("/api/collections/{collection_id}", { ...collectionPath(collection), body });
}

/** With null, all that can be restored. */
export function restore(pieces: string[] | null) {
  return api.POST("/api/deleted-pieces/restore", { body: { pieces } });
}

export async function deleteWithUndo(chosen: Chosen, onchange: () => unknown) {
  const body = { pieces: chosen.ids };
  const ids = await data<string[]>(api.POST("/api/deleted-pieces", { body }));
  if (!ids.length) throw new Error("You can delete only your own songs.");
  onchange();
  offerUndo(nameOf({ ids, known: chosen.known.filter(isOwn) }), ids, onchange);
}

export function offerUndo(name: string, ids: string[], onchange: () => unknown) {
  toasts.done(`Deleted ${name}.`, () => restore(ids).then(onchange));
}

/** From a piece's own page. The library's page offers the undo. */
export async function deleteAndLeave({ id, title }: Piece) {
  await api.POST("/api/deleted-pieces", { body: { pieces: [id] } });
  location.assign(`/library/#${new URLSearchParams({ deleted: id, title })}`);
}
