import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { dollars } from '../../../../domain/money.ts';
import { prefersReducedMotion } from '../../parts/pause.ts';

/** An amount that counts up from the last one, or at first from nothing. A screen reader hears only where it ends. */
export function CountUp({ cents, ms = 600 }: { cents: number; ms?: number }) {
  const [counting, setCounting] = useState<number | null>(null);
  const reached = useRef(0);
  useLayoutEffect(() => {
    const [from, startMs] = [reached.current, performance.now()];
    let frame = 0;
    function count(): void {
      const left = prefersReducedMotion() || cents < from ? 0 : Math.max(0, 1 - (performance.now() - startMs) / ms);
      reached.current = Math.round(cents - (cents - from) * left ** 2);
      setCounting(left > 0 ? reached.current : null);
      if (left > 0) frame = requestAnimationFrame(count);
    }
    count();
    return () => cancelAnimationFrame(frame);
  }, [cents]);
  // The style sheet draws the attribute, which is no text of the page, so no live region announces it.
  return (
    <span class="count-up">
      <span>{dollars(cents)}</span>
      {counting !== null && <span aria-hidden="true" data-count={dollars(counting)} />}
    </span>
  );
}
