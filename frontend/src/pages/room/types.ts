import type { components } from "../../api/schema";
import type { Mix } from "../../api/types";

type Schemas = components["schemas"];

export type Alternative = Schemas["Alternative"];
export type Channel = Schemas["Channel"];
export type Credits = Schemas["Credits"];
export type Moment = Schemas["Moment"];
export type Poll = Schemas["PollView"];
export type RoomChanges = Schemas["RoomChanges"];
export type Section = Schemas["Section"];
export type Span = Schemas["SpanView"];
export type Standing = Schemas["Appointment"]["standing"];
export type Tonality = Schemas["Tonality"];
export type Track = Schemas["Track"];
export type Written = Schemas["Written"];

// What travels over a room's socket: see motet/rooms/messages.py.

export type Edit = Schemas["EditRequest"] | Schemas["UndoRequest"] | Schemas["RestoreRequest"];

export interface Cue {
  type: "cue";
  id: string;
  playing: boolean;
  position: number;
  loop: boolean | [number, number];
  delay: number;
}

export type Message =
  | Schemas["LogMessage"]
  | Schemas["EditMessage"]
  | Schemas["Receipt"]
  | Cue
  | { type: "mix"; seq: number; mix: Mix | null; problem: string | null; moved: number | null }
  | { type: "presence"; connection: string; person: number; here: boolean; at: string }
  | { type: "changed" };
