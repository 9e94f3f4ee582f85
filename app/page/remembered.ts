/** A text kept in localStorage. If the browser refuses storage, it lasts as long as the page. */
export function remembered(key: string) {
  let chosen: string | undefined;
  return {
    get(): string | undefined {
      try {
        return chosen ?? localStorage.getItem(key) ?? undefined;
      } catch {
        return undefined;
      }
    },
    set(text: string): void {
      chosen = text;
      try {
        localStorage.setItem(key, text);
      } catch {
        // `chosen` still has it.
      }
    },
  };
}
