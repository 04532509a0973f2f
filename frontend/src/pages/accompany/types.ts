import type { components } from "../../api/schema";

type Schemas = components["schemas"];

export type Destination = Schemas["Destination"];
export type Offer = Schemas["Offer"];
export type Take = Required<Schemas["Take"]>;
export type Wish = Omit<Take, "number">;

export type Suggestion = Schemas["SlotSuggestion"];
export type Suggestions = Schemas["SlotSuggestions"];
