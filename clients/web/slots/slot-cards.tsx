import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { SlotSummary } from '../../../api/answers/slot-shapes.ts';
import { howItPays } from '../../../domain/games/slot/describe.ts';
import { dollars } from '../../../domain/money.ts';
import { Loaded } from '../parts/loading.tsx';
import { useDefinition, useSlotList } from './published.ts';
import { SymbolFace } from './symbol-face.tsx';
import { toneOf } from './tone.ts';

/** Each card reads its slot for the pictures, so a house with many shows this many at a time. */
const CARDS_AT_ONCE = 12;

/** The open slots, as items of a `.game-cards` grid. */
export function SlotCards({ whenNone }: { whenNone?: ComponentChildren }) {
  const [most, setMost] = useState(CARDS_AT_ONCE);
  return (
    <Loaded from={useSlotList()}>
      {(slots) => {
        const open = slots.filter((slot) => slot.open);
        if (open.length === 0) return whenNone;
        return (
          <>
            {open.slice(0, most).map((slot) => (
              <SlotCard key={slot.id} slot={slot} />
            ))}
            {open.length > most && (
              <button type="button" onClick={() => setMost(most + CARDS_AT_ONCE)}>
                More slots
              </button>
            )}
          </>
        );
      }}
    </Loaded>
  );
}

function SlotCard({ slot: { id, revision, name } }: { slot: SlotSummary }) {
  const definition = useDefinition({ game: id, revision }).found?.value;
  return (
    <a class={`cabinet ${toneOf(id)}`} href={`#/slots/${id}`}>
      <h2 class="marquee">{name}</h2>
      <div class="glass" aria-hidden="true">
        <div class="reels">
          {[0, 1, 2].map((place) => (
            <div key={place} class="reel">
              {definition && <SymbolFace definition={definition} symbol={place % definition.symbols.length} />}
            </div>
          ))}
        </div>
      </div>
      <p class="display">
        {definition &&
          `${definition.reels.length} reels and ${howItPays(definition)}, from ${dollars(definition.costCoins * Math.min(...definition.coinCents))} a round.`}
      </p>
    </a>
  );
}
