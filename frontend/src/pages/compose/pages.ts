export default { compose: () => import("./Compose.svelte") };
