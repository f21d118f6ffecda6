/** Reads the feed page after page for as long as it is asked to, through outages and expired tokens. */
import { setTimeout } from 'node:timers/promises';
import { ApiError, NoAnswerError } from '../../../api/client/errors.ts';
import type { Client } from '../../../api/client/methods.ts';
import type { Answer, Input } from '../../../api/routes.ts';
import { type ConnectionOptions, connect } from '../connection.ts';
import { toStderr, warn } from '../terminal.ts';

const POLL_EVERY_MS = 1000;
const COMMITS_PER_PAGE = 500;

/**
 * With `follow`, an outage is waited out, except at the first request, where the address may be wrong. Any other
 * failure is thrown. It ends quietly on `stop` or, without `follow`, at the end of the feed.
 */
export async function* followFeed(
  options: ConnectionOptions & { follow: boolean },
  { cursor, start, ...filters }: Input<'getFeed'>,
  stop: AbortSignal,
): AsyncGenerator<{ page: Answer<'getFeed'>; client: Client }> {
  let client = await connect(options);
  let [hasAnswered, hasTokenWorked, isDown] = [false, false, false];

  while (!stop.aborted) {
    try {
      const place = cursor ? { cursor } : { start };
      const page = await client.getFeed({ ...filters, ...place, limit: COMMITS_PER_PAGE }, { signal: stop });
      if (!hasAnswered && options.follow) toStderr(`Following ${options.url}. Ctrl-C stops it.`);
      if (isDown) toStderr('The house answers again. Nothing was missed.', 'green');
      [cursor, hasAnswered, hasTokenWorked, isDown] = [page.cursor, true, true, false];
      yield { page, client };
      if (page.hasMore) continue;
      if (!options.follow) return;
    } catch (error) {
      if (stop.aborted) return;
      if (error instanceof ApiError && error.status === 401 && hasTokenWorked) {
        // A local server's token lasts a day.
        [client, hasTokenWorked] = [await connect(options), false];
        continue;
      }
      const isTemporary = (error instanceof ApiError || error instanceof NoAnswerError) && error.outcomeUnknown;
      if (!isTemporary || !hasAnswered || !options.follow) throw error;
      if (!isDown) warn(`${error.message} Still trying.`);
      isDown = true;
    }
    await setTimeout(POLL_EVERY_MS, undefined, { signal: stop }).catch(() => {});
  }
}
