import { messageOf } from '../../src/validation/parse.js';
import { Notices } from '../../systems/ui/notices.js';

const NEWS_SECONDS = 6;

/** They show over the picture of whichever panel is open. */
export const notices = new Notices();

/** Says what has just been done. It takes the place of the last news or failure. */
export function tell(text: string): void {
  notices.show('outcome', text, { seconds: NEWS_SECONDS });
  setTimeout(() => notices.prune(), 1000 * NEWS_SECONDS + 50);
}

export const forgetOutcome = (): void => notices.hide('outcome');

/** Runs something that the user asked for. If it fails, a notice says why until the next attempt. */
export async function attempt(act: () => unknown): Promise<void> {
  forgetOutcome();
  try {
    await act();
  } catch (error) {
    notices.show('outcome', messageOf(error));
  }
}
