import type { components, paths } from "../../api/schema";

type Schemas = components["schemas"];

export type AccountChange = Schemas["AccountChange"];
export type Invitation = Schemas["SiteInvitation"];
export type Overview = Schemas["SiteOverview"];
export type People = Schemas["SitePeople"];
export type PeopleQuery = Required<
  NonNullable<paths["/api/owner/people"]["get"]["parameters"]["query"]>
>;
export type Person = Schemas["SitePerson"];
export type Storage = Schemas["SiteStorage"];
