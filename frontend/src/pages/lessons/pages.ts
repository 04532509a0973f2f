export default {
  lessons: () => import("./Lessons.svelte"),
  lesson: () => import("./Lesson.svelte"),
  "lesson-waiting": () => import("./Waiting.svelte"),
  "lesson-editor": () => import("./editing/Editor.svelte"),
  "lesson-progress": () => import("./Progress.svelte"),
};
