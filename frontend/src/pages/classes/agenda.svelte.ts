/** What awaits a pupil behind each tab of their class, so that they need not look in all of them. */
import { api, data } from "../../api/client";
import { watch } from "./live.svelte";
import { classPath, type Groups } from "./types";
import type { Card } from "../assignments/types";
import type { ClassLessons } from "../lessons/types";

/** Call it while a component starts. The tabs' names keep themselves current. */
export function pupilTabs(id: string, archived: () => boolean): Record<string, string> {
  const tabs = $state({ lessons: "Lessons", assignments: "Assignments", groups: "My group" });
  const path = classPath(id);

  const refreshers = {
    async lessons() {
      const { lessons } = await data<ClassLessons>(
        api.GET("/api/classes/{class_id}/lessons", path),
      );
      tabs.lessons = lessons.some(({ live }) => live) ? "Lessons · live now" : "Lessons";
    },
    async assignments() {
      const cards = await data<Card[]>(api.GET("/api/classes/{class_id}/assignments", path));
      const due = cards.filter(({ standing }) => standing?.stage !== "handed in").length;
      tabs.assignments = due && !archived() ? `Assignments · ${due} to do` : "Assignments";
    },
    async groups() {
      const [own] = (await data<Groups>(api.GET("/api/classes/{class_id}/groups", path))).groups;
      tabs.groups = own ? `My group · ${own.title}` : "My group";
    },
  };
  // Each is first called as the socket opens.
  for (const [topic, refresh] of Object.entries(refreshers)) watch(() => id, [topic], refresh);
  return tabs;
}
