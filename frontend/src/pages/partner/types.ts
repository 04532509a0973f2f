import type { components } from "../../api/schema";

type Schemas = components["schemas"];

export type Offer = Schemas["OfferView"];
export type Player = Schemas["PlayerView"];
export type Task = Schemas["OfferQuery"]["task"];
export type Way = Schemas["WayView"];
