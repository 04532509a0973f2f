import { api, data } from "../../api/client";
import { attempt } from "../../ui/toasts.svelte";
import { lessonPath } from "./types";

export function copyLesson(ref: string, classroom: string | null): Promise<string> {
  const request = { ...lessonPath(ref), body: { classroom } };
  return data<string>(api.POST("/api/lessons/{ref}/copies", request));
}

export function beginPersonalLesson(classroom: string | null) {
  return attempt(async () => {
    const ref = await data<string>(api.POST("/api/personal-lessons", { body: { classroom } }));
    location.assign(`/lessons/${ref}/`);
  });
}
