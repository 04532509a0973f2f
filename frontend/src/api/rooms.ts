import { api, data } from "./client";
import type { Recipe, Room } from "./types";

/** Open a new room and go there. */
export async function openRoom(title: string, start: { recipe?: Recipe; shelf?: string[] } = {}) {
  const body = { title: title.slice(0, 120), recipe: null, shelf: [], ...start };
  const room = await data<Room>(api.POST("/api/rooms", { body }));
  location.assign(`/rooms/${room.id}/`);
}

export function roomPath(id: string) {
  return { params: { path: { room_id: id } } };
}
