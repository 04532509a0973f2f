export default {
  class: () => import("./Class.svelte"),
};
