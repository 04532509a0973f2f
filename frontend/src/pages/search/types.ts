import type { components, paths } from "../../api/schema";

type Schemas = components["schemas"];
type Asked<Path extends "/api/search" | "/api/search/music"> = Omit<
  NonNullable<paths[Path]["get"]["parameters"]["query"]>,
  "offset" | "limit"
>;

export type Choices = Schemas["SearchChoices"];
export type Match = Schemas["MusicMatch"];
export type MusicResults = Schemas["MusicResults"];
export type Results = Schemas["SearchResults"];

export type Query = Asked<"/api/search">;
export type MusicQuery = Asked<"/api/search/music">;
export type Filters = Omit<Query, "q" | "sort">;
export type Aspect = NonNullable<MusicQuery["by"]>;
