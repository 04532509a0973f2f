/** The address of a rule in a style, open at one of its bars. */
export function ruleLink(
  ref: string,
  rule: string,
  { context, cell }: { context?: string | null; cell?: string | null } = {},
): string {
  const query = new URLSearchParams({ rule, ...(context && { context }), ...(cell && { cell }) });
  return `/rules/${ref}/?${query}`;
}
