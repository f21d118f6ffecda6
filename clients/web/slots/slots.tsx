import type { SlotAnswer } from '../../../api/answers/slot-shapes.ts';
import { isSlotId } from '../../../domain/games/names.ts';
import { useHouse } from '../house/house.ts';
import { Loaded } from '../parts/loading.tsx';
import { usePath } from '../parts/use-path.ts';
import { seatedPlayer, WhoIsPlaying } from '../players/seat.tsx';
import { useSlot } from './published.ts';
import { SlotCards, TopSymbols } from './slot-cards.tsx';
import { SlotMachine } from './slot-machine.tsx';
import { Backdrop, themed } from './themed.tsx';

/** `#/slots` lists the open slots, and `#/slots/<id>` plays one. */
export function Slots() {
  const [, game = ''] = usePath();
  if (isSlotId(game)) return <Slot key={game} game={game} />;
  return (
    <div class="lobby">
      <h1>Pick a slot</h1>
      <div class="game-cards">
        <SlotCards whenNone={<p class="hint">No slot is open now. A manager publishes them in the back office.</p>} />
      </div>
    </div>
  );
}

function Slot({ game }: { game: string }) {
  const { freshness } = useHouse();
  const load = useSlot(game);
  // One notice that the house is not answering is enough.
  const problem = load.found && freshness.problem ? null : load.problem;
  return (
    <Loaded from={{ ...load, problem }}>
      {(slot) =>
        slot ? (
          <Seated slot={slot} reloadSlot={load.reload} />
        ) : (
          <section class="panel narrow">
            <h1>No such slot</h1>
            <p>
              The house has no slot called {game}. <a href="#/slots">See those that are open.</a>
            </p>
          </section>
        )
      }
    </Loaded>
  );
}

function Seated({ slot, reloadSlot }: { slot: SlotAnswer; reloadSlot(): void }) {
  const player = seatedPlayer(useHouse());
  if (player) return <SlotMachine key={player.id} slot={slot} player={player} reloadSlot={reloadSlot} />;
  return (
    <div {...themed(slot.definition, 'slot')}>
      <Backdrop definition={slot.definition} />
      <div class="narrow stack">
        <h1 class="slot-name">{slot.definition.name}</h1>
        <TopSymbols definition={slot.definition} />
        <WhoIsPlaying />
      </div>
    </div>
  );
}
