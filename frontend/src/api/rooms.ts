import { api, data } from "./client";
import type { Kind, Recipe, Room, Source } from "./types";

interface Start {
  recipe?: Recipe;
  shelf?: string[];
  slots?: Partial<Record<Kind, Source>>;
}

/** Open a new room and go there. */
export async function openRoom(title: string, start: Start = {}) {
  const nothing = { recipe: null, shelf: [], slots: {}, changes: [] };
  const body = { title: title.slice(0, 120), ...nothing, ...start };
  const room = await data<Room>(api.POST("/api/rooms", { body }));
  location.assign(`/rooms/${room.id}/`);
}

export function roomPath(id: string) {
  return { params: { path: { room_id: id } } };
}
