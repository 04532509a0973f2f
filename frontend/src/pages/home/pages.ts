export default {
  home: () => import("./Home.svelte"),
};
