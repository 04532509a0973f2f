/** The address of a rule in a style, open at one of its bars. */
export function ruleLink(
  ref: string,
  rule: string,
  { context, cell }: { context?: string | null; cell?: string | null } = {},
): string {
  const query = new URLSearchParams({ rule, ...(context && { context }), ...(cell && { cell }) });
  if (rule.includes("_given_")) query.set("scope", "sequences");
  return `/rules/${ref}/?${query}`;
}
