export default {
  account: () => import("./Account.svelte"),
  cards: () => import("./Cards.svelte"),
  class: () => import("./Class.svelte"),
  classes: () => import("./Classes.svelte"),
  "join-class": () => import("./Join.svelte"),
};
