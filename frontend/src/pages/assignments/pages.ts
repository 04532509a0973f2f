export default {
  assignment: () => import("./Assignment.svelte"),
  paper: () => import("./Paper.svelte"),
};
