import type { components } from "../../api/schema";

type Schemas = components["schemas"];

export type Duet = Schemas["Conversation"];
export type Exchange = Schemas["Exchange"];
export type Explained = Omit<Tune, "seed">;
export type Played = Schemas["Performance"]["played"];
export type Recipe = Schemas["TuneRecipe"];
export type Settings = Required<Schemas["ComposerSettings"]>;
export type Step = Schemas["StepView"];
export type Tune = Schemas["Tune"];
export type Turn = Schemas["Turn"];

type Preset = { title: string; settings: Settings };
export type Presets = Record<string, Preset> & { tune: Preset };

/** What the server's JSON Schema says of each setting. */
export type Fields = Record<keyof Settings, Field>;
export interface Field {
  type?: string;
  description?: string;
  minimum?: number;
  exclusiveMinimum?: number;
  maximum?: number;
  anyOf?: Field[];
  items?: { enum: Settings["components"] };
}
