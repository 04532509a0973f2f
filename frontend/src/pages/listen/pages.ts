export default {
  listen: () => import("./Survey.svelte"),
};
