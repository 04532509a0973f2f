/** Short messages at the foot of the page, for what went wrong. */

class Toasts {
  messages = $state<string[]>([]);

  show(message: string) {
    if (this.messages.includes(message)) return;
    this.messages.push(message);
    setTimeout(() => this.dismiss(message), 9000);
  }

  dismiss(message: string) {
    this.messages = this.messages.filter((other) => other !== message);
  }
}

export const toasts = new Toasts();

export function reason(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Do something for the person, and tell them if it fails. Resolves to what they were told. */
export async function attempt(action: () => Promise<unknown>): Promise<string | null> {
  try {
    await action();
    return null;
  } catch (error) {
    toasts.show(reason(error));
    return reason(error);
  }
}
