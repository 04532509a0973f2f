export default {
  accompany: () => import("./Accompany.svelte"),
};
