export interface Panel {
  /** The URL's hash. */
  name: string;
  title: string;
  /** `mount` fills the element and returns what releases everything that it took. */
  load(): Promise<{ mount: (element: HTMLElement) => () => void }>;
}

/** In the order of their tabs. Each is downloaded when it is first shown. */
export const PANELS: readonly Panel[] = [];
