/** The open tab and rule, kept in the address as "#mark/3" so that a reload returns to them. */
export class Place<Tab extends string> {
  tab = $state() as Tab;
  at = $state(0);

  /** Make it while a component starts. */
  constructor(tabs: readonly Tab[], first: Tab) {
    const read = () => {
      const [tab, rule] = location.hash.slice(1).split("/");
      this.tab = tabs.find((each) => each === tab) ?? first;
      this.at = Math.max(parseInt(rule ?? "") || 1, 1) - 1;
    };
    read();
    $effect(() => history.replaceState(null, "", `#${this.tab}/${this.at + 1}`));
    $effect(() => {
      addEventListener("hashchange", read);
      return () => removeEventListener("hashchange", read);
    });
  }
}
