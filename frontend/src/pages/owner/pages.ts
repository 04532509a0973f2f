export default {
  owner: () => import("./Owner.svelte"),
};
