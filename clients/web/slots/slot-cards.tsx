import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { SlotSummary } from '../../../api/answers/slot-shapes.ts';
import type { SlotDefinition } from '../../../domain/games/slot/definition.ts';
import { howItPays } from '../../../domain/games/slot/describe.ts';
import { dollars } from '../../../domain/money.ts';
import { useDefinition } from '../house/slot-definitions.ts';
import { Loaded } from '../parts/loading.tsx';
import { useSlotList } from './published.ts';
import { SymbolFace } from './symbol-face.tsx';
import { Backdrop, themed } from './themed.tsx';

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
    <a {...themed(definition ?? { name }, 'slot-card framed')} href={`#/slots/${id}`}>
      {definition && <Backdrop definition={definition} />}
      <h2 class="slot-name">{name}</h2>
      <TopSymbols definition={definition} />
      <p class="display">
        {definition &&
          `${definition.reels.length} reels and ${howItPays(definition)}, from ${dollars(definition.costCoins * Math.min(...definition.coinCents))} a round.`}
      </p>
    </a>
  );
}

export function TopSymbols({ definition }: { definition: SlotDefinition | undefined }) {
  return (
    <div class="card-symbols" aria-hidden="true">
      {[0, 1, 2].map((place) => (
        <span key={place}>
          {definition && <SymbolFace definition={definition} symbol={place % definition.symbols.length} />}
        </span>
      ))}
    </div>
  );
}
