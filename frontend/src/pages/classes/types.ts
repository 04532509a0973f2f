import type { components, paths } from "../../api/schema";

type Schemas = components["schemas"];

export type Account = Schemas["AccountView"];
export type ClassCard = Schemas["ClassCard"];
export type Classroom = Schemas["ClassView"];
export type Door = Schemas["ClassDoor"];
export type Group = Schemas["GroupView"];
export type GroupChange = Schemas["GroupChange"];
export type GroupPupil = Schemas["GroupPupil"];
export type Groups = Schemas["ClassGroups"];
export type Joined = Schemas["Joined"];
export type LoginCard = Schemas["LoginCard"];
export type Member = Schemas["ClassMember"];
export type People = Schemas["ClassPeople"];
export type Roster = Schemas["RosterPreview"];
export type RosterChoice = paths["/api/classes/{class_id}/roster"]["post"]["parameters"]["query"];

export function classPath(id: string) {
  return { params: { path: { class_id: id } } };
}

export function personPath(id: string, person: number) {
  return { params: { path: { class_id: id, person_id: person } } };
}
