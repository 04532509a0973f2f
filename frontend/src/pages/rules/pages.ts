export default {
  styles: () => import("./Styles.svelte"),
  style: () => import("./Style.svelte"),
  curriculum: () => import("./Curriculum.svelte"),
};
