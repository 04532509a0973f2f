import type { components } from "../../api/schema";

type Schemas = components["schemas"];

export type Classroom = Schemas["ClassView"];

export function classPath(id: string) {
  return { params: { path: { class_id: id } } };
}
