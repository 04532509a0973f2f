/** Short messages at the foot of the page, for what went wrong or can be undone. */

interface Toast {
  message: string;
  undo?: () => Promise<unknown>;
}

class Toasts {
  shown = $state.raw<Toast[]>([]);

  show(message: string) {
    if (!this.shown.some((toast) => toast.message === message)) this.add({ message });
  }

  /** Say what has just been done, and offer to undo it. */
  done(message: string, undo: () => Promise<unknown>) {
    this.add({ message, undo });
  }

  dismiss(toast: Toast) {
    this.shown = this.shown.filter((other) => other !== toast);
  }

  private add(toast: Toast) {
    this.shown = [...this.shown.slice(-3), toast];
    setTimeout(() => this.dismiss(toast), 9000);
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
