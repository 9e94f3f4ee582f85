import { computed, signal, type ReadonlySignal, type Signal } from '@preact/signals';
import { Button } from './controls.js';

/** When a notice goes, and what it offers. With neither `seconds` nor `holds`, it stays until dismissed or hidden. */
export interface NoticeOptions {
  /** A button that does something about it. */
  readonly offer?: {
    readonly label: string;
    /** Called when it is pressed. */
    act(): unknown;
  };
  /** For news: it goes by itself after this long. */
  readonly seconds?: number;
  /** For a state of affairs: it goes once this gives false. It is asked each frame. */
  readonly holds?: () => boolean;
}

interface Notice extends NoticeOptions {
  readonly text: string;
  readonly isDismissed: boolean;
  /** On the clock of `performance.now`. */
  readonly endsAt: number;
  readonly dismiss: () => void;
}

/** Messages, one to a topic. They show in whatever lies on top, and never take the keyboard. */
export class Notices {
  /** Another's, to show with these: a page's in its game. */
  readonly guest: Signal<Notices | undefined> = signal();
  private readonly byTopic = signal<ReadonlyMap<string, Notice>>(new Map());

  readonly shown: ReadonlySignal<Notice[]> = computed(() => [
    ...(this.guest.value?.shown.value ?? []),
    ...[...this.byTopic.value.values()].filter(({ isDismissed }) => !isDismissed),
  ]);

  /** Replaces the last notice of that topic. */
  show(topic: string, text: string, options: NoticeOptions = {}): void {
    const endsAt = performance.now() + 1000 * (options.seconds ?? Infinity);
    const dismiss = () => this.put(topic, { ...notice, isDismissed: true });
    const notice: Notice = { ...options, text, endsAt, isDismissed: false, dismiss };
    this.put(topic, notice);
  }

  /** For a lasting condition: once dismissed, it comes back only if it changes, or ends and begins again. */
  warn(topic: string, text: string, options?: NoticeOptions): void {
    if (this.byTopic.peek().get(topic)?.text !== text) this.show(topic, text, options);
  }

  /** Removes the notice of that topic, if there is one. */
  hide(topic: string): void {
    if (this.byTopic.peek().has(topic))
      this.byTopic.value = new Map([...this.byTopic.peek()].filter(([key]) => key !== topic));
  }

  /** Drops those that are no longer true. */
  prune(): void {
    this.guest.peek()?.prune();
    for (const [topic, { endsAt, holds }] of this.byTopic.peek()) {
      if (performance.now() > endsAt || holds?.() === false) this.hide(topic);
    }
  }

  private put(topic: string, notice: Notice): void {
    this.byTopic.value = new Map(this.byTopic.peek()).set(topic, notice);
  }
}

export function NoticeList({ notices }: { notices: Notices }) {
  return (
    <div class="hadal-notices" role="status">
      {notices.shown.value.map(({ text, offer, dismiss }) => (
        <div class="hadal-notice" key={dismiss}>
          <span>{text}</span>
          {offer && (
            <Button look="primary" onPress={() => offer.act()}>
              {offer.label}
            </Button>
          )}
          <Button onPress={dismiss}>Dismiss</Button>
        </div>
      ))}
    </div>
  );
}
