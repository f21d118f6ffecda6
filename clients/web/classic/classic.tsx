import type { PlayerAnswer } from '../../../api/answers/shapes.ts';
import { CLASSIC_STAKE_CENTS } from '../../../domain/games/classic/awards.ts';
import { type Line, SYMBOLS } from '../../../domain/games/reels.ts';
import { dollars } from '../../../domain/money.ts';
import { Cabinet, ClosedSign, Meters } from '../cabinet/cabinet.tsx';
import { Display } from '../cabinet/display.tsx';
import { isGain, Payout } from '../cabinet/payout.tsx';
import { Reels } from '../cabinet/reels.tsx';
import { useSpin } from '../cabinet/use-spin.ts';
import { useHouse } from '../house/house.ts';
import { useAction } from '../parts/action.tsx';
import { MoneyInBandit } from '../players/money-in-bandit.tsx';
import { Seat } from '../players/seat.tsx';
import { useObstacle } from '../protection/obstacle.ts';
import { SittingLine } from '../protection/sitting-line.tsx';
import { WayOut } from '../protection/way-out.tsx';
import { PayTable } from './pay-table.tsx';

/** Shown before the first play. None starts with a seven or a pair, so none looks like a win. */
function restingLine(machine: number): Line {
  const first = 1 + ((machine * 2) % (SYMBOLS.length - 1));
  return [first, (first + 1) % SYMBOLS.length, (first + 4) % SYMBOLS.length];
}

const STAKE = { cents: CLASSIC_STAKE_CENTS, purse: 'wallet' } as const;
const GAME_OVER = <strong class="headline lost">Game Over</strong>;

export function Classic() {
  return (
    <Seat title="Classic" tone="blue">
      {(player) => <Machines key={player.id} player={player} />}
    </Seat>
  );
}

function Machines({ player }: { player: PlayerAnswer }) {
  const { revision, rules } = useHouse().games;
  const { classic } = rules;
  const { rows, stopped, landed, isOvertaken, isSpinning, spin } = useSpin('classic', player);
  const { obstacle, greeting, timesCleared } = useObstacle(player, STAKE, isSpinning);
  const action = useAction([player.version, revision, timesCleared]);
  const play = action.on(async () => void (await spin({ stakeCents: STAKE.cents })));
  const machines = landed?.spun.reels.length ?? classic.machines;
  const lines = Array.from({ length: machines }, (_, machine) => rows?.[machine] ?? restingLine(machine));
  const wins = landed?.wins ?? [];
  const isWinning = isGain(landed?.spun);
  const result = landed && <Payout spun={landed.spun} cheer="Winner" whenLost={GAME_OVER} />;
  return (
    <div class="game classic">
      <Cabinet title="Classic" tone="blue" isWinning={isWinning}>
        <ClosedSign isOpen={classic.open} />
        <div class="machines">
          {lines.map((line, machine) => {
            const win = wins.find(({ cells }) => cells[0]?.[0] === machine);
            return (
              <section
                key={machine}
                class={win && isWinning ? 'machine won' : 'machine'}
                aria-label={`Machine ${machine + 1}`}
              >
                <div class="glass">
                  <Reels rows={[line]} stopped={stopped} lit={win?.cells.map(([, column]) => [0, column]) ?? []} />
                </div>
                <Meters readings={{ 'Last win': isSpinning ? '…' : dollars(win?.winCents ?? 0) }} />
              </section>
            );
          })}
        </div>
        <div class="console">
          <section aria-label="Result">
            <Display action={action} obstacle={obstacle} isOvertaken={isOvertaken}>
              {result ?? (isSpinning ? 'Spinning…' : greeting)}
            </Display>
          </section>
          <Meters readings={{ Wallet: dollars(player.walletCents), 'One play': dollars(STAKE.cents) }} />
          <button type="button" class="play" aria-disabled={action.isBusy} onClick={play}>
            play
          </button>
        </div>
        <WayOut player={player} obstacle={obstacle} action={action} />
        <SittingLine id={player.id} isSpinning={isSpinning} />
        {!obstacle?.mayCashOut && <MoneyInBandit player={player} />}
      </Cabinet>
      <PayTable />
    </div>
  );
}
