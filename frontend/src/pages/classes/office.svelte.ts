/** What only a class's teachers know: who is in it, and the way in. It keeps itself current. */
import { api, data } from "../../api/client";
import { attempt } from "../../ui/toasts.svelte";
import { watch } from "./live.svelte";
import { classPath, type Door, type People } from "./types";

export class Office {
  people = $state.raw<People>();
  door = $state.raw<Door>();

  /** Make it while a component starts. */
  constructor(readonly id: string) {
    void attempt(() => Promise.all([this.loadPeople(), this.loadDoor()]));
    watch(
      () => id,
      ["people", "class"],
      () => this.loadPeople(),
    );
    watch(
      () => id,
      ["class"],
      () => this.loadDoor(),
    );
  }

  async loadPeople() {
    this.people = await data<People>(api.GET("/api/classes/{class_id}/people", classPath(this.id)));
  }

  async lock(locked: boolean) {
    await api.PATCH("/api/classes/{class_id}", { ...classPath(this.id), body: { locked } });
    await this.loadDoor();
  }

  async resetCode() {
    this.door = await data<Door>(api.POST("/api/classes/{class_id}/door", classPath(this.id)));
  }

  private async loadDoor() {
    this.door = await data<Door>(api.GET("/api/classes/{class_id}/door", classPath(this.id)));
  }
}

export function spaced(code: string): string {
  return `${code.slice(0, 4)} ${code.slice(4)}`;
}

/** An address as someone would type it. */
export function typed(origin: string): string {
  return origin.replace(/^https?:\/\//, "");
}
