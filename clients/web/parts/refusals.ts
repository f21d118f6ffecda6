import { ApiError } from '../../../api/client/errors.ts';
import { endOfWait } from './time.tsx';

export const breakSentence = (until: string) =>
  `On a break until ${endOfWait(until)}. Nobody can shorten it. Cashing out still works.`;

const WRONG_CLOCK = `The house's clock seems wrong, so this must wait. Ask a manager to run "reel-ledger status". Cashing out still works.`;

/** The error's message. The house does not know the reader's time zone, so the end of a wait is put into words here. */
export function messageOf(error: Error): string {
  if (error instanceof ApiError && error.code === 'clock_wrong') return WRONG_CLOCK;
  if (!(error instanceof ApiError && error.retryAt)) return error.message;
  if (error.code === 'on_break') return breakSentence(error.retryAt);
  if (error.code === 'play_limit_reached') return `${error.message} The next day starts ${endOfWait(error.retryAt)}.`;
  return error.message;
}
