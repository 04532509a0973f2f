/** Where someone is in a lesson. The address holds it, unless a teacher is leading the class. */
import { api, ApiError, data } from "../../api/client";
import { attempt } from "../../ui/toasts.svelte";
import { nth } from "./nth";
import { homeOf, type Lesson, lessonPath, type Screen } from "./types";

export const place = ({ step, stage }: Screen) => `${step}/${stage}`;

export class Sitting {
  lesson: Lesson;
  private wanted: string;
  private asked = 0;

  constructor(initial: Lesson) {
    this.lesson = $state.raw(initial);
    this.wanted = $state(initial.live || location.hash.slice(1) || resume(initial));
  }

  get index(): number {
    const { screens, live } = this.lesson;
    const wanted = live || this.wanted;
    const exact = screens.findIndex((screen) => place(screen) === wanted);
    return Math.max(
      exact,
      screens.findIndex(({ step }) => wanted.startsWith(`${step}/`)),
      0,
    );
  }

  get screen(): Screen {
    return nth(this.lesson.screens, this.index);
  }

  /** Whether the teacher chooses the screen. */
  get led(): boolean {
    return !!this.lesson.live && !this.lesson.teaches;
  }

  go(screen: Screen) {
    if (this.lesson.live) void this.lead(screen);
    else this.show(place(screen));
    scrollTo({ top: 0 });
  }

  show(wanted: string) {
    this.wanted = wanted;
    history.replaceState(null, "", `#${wanted}`);
  }

  /** With no screen, the class is let go. */
  async lead(screen?: Screen) {
    const body = { live: screen ? place(screen) : "" };
    await attempt(async () => {
      await api.PATCH("/api/lessons/{ref}", { ...lessonPath(this.lesson.ref), body });
      await this.refresh();
    });
  }

  refresh = async () => {
    const turn = ++this.asked;
    try {
      const lesson = await data<Lesson>(api.GET("/api/lessons/{ref}", lessonPath(this.lesson.ref)));
      if (turn !== this.asked) return;
      this.lesson = lesson;
      if (lesson.live) this.show(lesson.live); // so that nobody moves when it ends
    } catch (error) {
      // It has been hidden or deleted. Any other failure is repaired by the next refresh.
      if (error instanceof ApiError && error.status === 404) location.assign(homeOf(this.lesson));
    }
  };
}

/** The first screen left to do (of a personal lesson, the last), or its untouched step's start. */
function resume({ screens, personal }: Lesson): string {
  const next = personal ? screens.at(-1) : screens.find(({ state }) => state && state !== "done");
  const begun = screens.some(({ step, state }) => step === next?.step && state && state !== "new");
  return next ? (begun ? place(next) : `${next.step}/learn`) : "";
}
