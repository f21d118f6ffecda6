import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { canonicalJson } from '../../../../domain/core/hash.ts';
import { playedPart, type SlotDefinition } from '../../../../domain/games/slot/definition.ts';
import type { SlotOdds } from '../../../../domain/games/slot/odds/figures.ts';
import type { News, Order } from './odds-worker.ts';

export const newOddsWorker = () => new Worker('/office/slots/odds-worker.js', { type: 'module' });

const TYPING_PAUSE_MS = 150;

/** A worker that has been silent for so long is counting, and hears no message until it has finished. */
const DEAF_MS = 1000;

const playOf = (definition: SlotDefinition) => canonicalJson(playedPart(definition));

export interface DraftOdds extends Omit<News, 'id'> {
  hasFailed?: boolean;
  /** The sheet is the house's own, and no worker runs. */
  isPublished: boolean;
  /** Starts the worker for a published slot, or after a failure. */
  start(): void;
}

let lastId = 0;

/** One worker serves every edit, so it needs no network after the first, and it rests while the page is hidden. */
export function useOdds(
  definition: SlotDefinition,
  published: { definition: SlotDefinition; odds: SlotOdds } | null,
): DraftOdds {
  const play = useMemo(() => playOf(definition), [definition]);
  const publishedPlay = useMemo(() => published && playOf(published.definition), [published]);
  const [started, setStarted] = useState<{ play: string } | null>(null);
  const stored = play === publishedPlay ? published?.odds : undefined;
  const isPublished = stored !== undefined && started?.play !== play;
  const id = useMemo(() => ++lastId, [play, started]);
  const [news, setNews] = useState<News & { hasFailed?: boolean }>({ id: 0 });
  const worker = useRef<Worker | null>(null);
  const countingSinceMs = useRef(Number.POSITIVE_INFINITY);

  function close(): void {
    worker.current?.terminate();
    worker.current = null;
    countingSinceMs.current = Number.POSITIVE_INFINITY;
  }
  // Before any edit, while the network is known to be there.
  useLayoutEffect(() => {
    worker.current = Object.assign(newOddsWorker(), { onerror: close });
    return close;
  }, []);

  useEffect(() => {
    if (isPublished) return undefined;
    // Its warnings name the game, and a new name starts no new run.
    const order: Order = { id, definition: { ...playedPart(definition), name: 'this slot' } };
    function send(): void {
      if (document.hidden) {
        worker.current?.postMessage('pause');
        return;
      }
      worker.current ??= newOddsWorker();
      worker.current.onmessage = ({ data }: MessageEvent<News>) => {
        if (data.id !== id) return;
        countingSinceMs.current = data.exact ? performance.now() : Number.POSITIVE_INFINITY;
        setNews((before) => (before.id === id ? { ...before, ...data } : data));
      };
      worker.current.onerror = () => {
        close();
        setNews({ id, hasFailed: true });
      };
      worker.current.postMessage(order);
    }
    const timer = setTimeout(() => {
      if (performance.now() - countingSinceMs.current > DEAF_MS && navigator.onLine) close();
      send();
    }, TYPING_PAUSE_MS);
    document.addEventListener('visibilitychange', send);
    return () => {
      clearTimeout(timer);
      document.removeEventListener('visibilitychange', send);
      worker.current?.postMessage('pause');
    };
  }, [id, isPublished]);

  const known: Partial<DraftOdds> = news.id === id && !isPublished ? news : {};
  const sheet = stored && stored.rounds > (known.sheet?.rounds ?? 0) ? stored : known.sheet;
  return { ...known, sheet, isPublished, start: () => setStarted({ play }) };
}
