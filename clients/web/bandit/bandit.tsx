import { useRef, useState } from 'preact/hooks';
import type { PlayerAnswer } from '../../../api/answers/shapes.ts';
import type { Line } from '../../../domain/games/reels.ts';
import { dollars } from '../../../domain/money.ts';
import { betRefusal } from '../../bet-refusal.ts';
import { cashOutSentence } from '../../sentences.ts';
import { Cabinet, ClosedSign, Meters } from '../cabinet/cabinet.tsx';
import { Display } from '../cabinet/display.tsx';
import { isGain } from '../cabinet/payout.tsx';
import { Reels } from '../cabinet/reels.tsx';
import { useSpin } from '../cabinet/use-spin.ts';
import { useHouse } from '../house/house.ts';
import { useAction } from '../parts/action.tsx';
import { problemOf, SLOW_MS } from '../parts/loading.tsx';
import { typedCents } from '../parts/typed.ts';
import { Seat } from '../players/seat.tsx';
import { useObstacle } from '../protection/obstacle.ts';
import { SittingLine } from '../protection/sitting-line.tsx';
import { WayOut } from '../protection/way-out.tsx';
import { AmountForm } from './amount-form.tsx';
import { Menu } from './menu.tsx';
import { HowToWin, SpinResult, WinLines } from './wins.tsx';

/** Shown before the first spin. No line of it wins. */
const RESTING_GRID: Line[] = [
  [2, 1, 3],
  [5, 0, 4],
  [6, 2, 1],
];

const NOTHING_TO_CASH_OUT = 'The machine is empty, so there is nothing to cash out.';

export function Bandit() {
  return (
    <Seat title="Bandit" tone="red">
      {(player) => <Machine key={player.id} player={player} />}
    </Seat>
  );
}

function Machine({ player }: { player: PlayerAnswer }) {
  const { client, games, forgetLastSpin } = useHouse();
  const { id, name, version, walletCents, machineCents, betCents } = player;
  const { rows, stopped, landed, isOvertaken, isSpinning, spin } = useSpin('bandit', player);
  const stake = { cents: betCents, purse: 'machine', lower: { leastCents: 1, how: 'lower your bet' } } as const;
  const { obstacle, isKnown, timesCleared } = useObstacle(player, stake, isSpinning);
  const action = useAction([version, games.revision, timesCleared]);
  const lastCashOut = useRef<{ version: number; sentence: string } | null>(null);
  const [asking, setAsking] = useState<'money' | 'bet' | null>(null);
  const playButton = useRef<HTMLButtonElement>(null);

  function closeForm(): void {
    setAsking(null);
    playButton.current?.focus();
  }
  async function addMoney(typed: string): Promise<string> {
    const amountCents = typedCents(typed, { most: Number.MAX_SAFE_INTEGER });
    const now = (await client.addMoney({ id, amountCents })).player;
    closeForm();
    return `Added ${dollars(amountCents)}. The machine holds ${dollars(now.machineCents)} and your wallet ${dollars(now.walletCents)}.`;
  }
  async function usableBet(typed: string): Promise<number> {
    const cents = typedCents(typed);
    const refusal = await betRefusal(client, id, cents, { signal: AbortSignal.timeout(SLOW_MS) });
    if (refusal) throw new Error(refusal);
    return cents;
  }
  async function changeBet(typed: string): Promise<string> {
    const amountCents = await usableBet(typed).catch((error: Error) => {
      throw new Error(`${problemOf(error)} Your bet remains unchanged at ${dollars(betCents)}.`);
    });
    await client.changeBet({ id, amountCents });
    closeForm();
    return `Your bet is ${dollars(amountCents)}, and holds until changed.`;
  }
  async function cashOut(): Promise<string> {
    // Nothing has happened since the last one, so its result still stands.
    if (lastCashOut.current?.version === version) return lastCashOut.current.sentence;
    const { events, player: now } = await client.cashOut({ id });
    const cashed = events.find((event) => event.type === 'CashedOut');
    const sentence = cashed?.amountCents || cashed?.netCents ? cashOutSentence(cashed) : NOTHING_TO_CASH_OUT;
    lastCashOut.current = { version: now.version, sentence };
    forgetLastSpin();
    return sentence;
  }
  const choose = (form: typeof asking, work: () => Promise<string | undefined> | string) => () =>
    action.run(() => {
      setAsking(form);
      return work();
    });
  const play = choose(null, async () => void (await spin({ stakeCents: betCents })));

  const isShowingSpin = !action.problem && !action.said && !action.isRunning;
  const wins = (isShowingSpin && landed?.wins) || [];
  const working = isSpinning ? 'The game is starting…' : action.isRunning ? 'One moment…' : null;
  const lever = isSpinning ? 'lever pulled' : 'lever';
  const advice = obstacle?.kind === 'deposit' ? 'Add money, then play.' : obstacle?.cause;
  const welcome = `Welcome, ${name}! Your bet is ${dollars(betCents)}. ${advice ?? (isKnown ? 'Good luck.' : '')}`;
  return (
    <div class="game bandit">
      <Cabinet title="Bandit" tone="red" isWinning={isShowingSpin && isGain(landed?.spun)}>
        {/* For a pointer only: the keyboard and screen readers have the Play button. */}
        <button type="button" class={lever} tabIndex={-1} aria-hidden="true" onClick={play} />
        <ClosedSign isOpen={games.rules.bandit.open} />
        <div class="glass">
          <Reels rows={rows ?? RESTING_GRID} stopped={stopped} lit={wins.flatMap((win) => win.cells)} />
          <WinLines wins={wins} />
          {asking && (
            <AmountForm
              key={asking}
              asking={asking}
              onCancel={closeForm}
              onAmount={(typed) => action.run(() => (asking === 'money' ? addMoney : changeBet)(typed))}
            />
          )}
        </div>
        <Display action={action} obstacle={obstacle} isOvertaken={isOvertaken}>
          {working ?? (landed ? <SpinResult landed={landed} /> : welcome)}
        </Display>
        <Meters readings={{ Wallet: dollars(walletCents), Machine: dollars(machineCents), Bet: dollars(betCents) }} />
        <Menu
          playButton={playButton}
          isBusy={action.isBusy}
          choices={{
            'Add money': choose('money', () => 'How much should go from your wallet into the machine?'),
            'Change the bet': choose('bet', () => `Your bet is ${dollars(betCents)}. What should it be?`),
            Play: play,
            'Cash out': choose(null, cashOut),
          }}
          onOther={(key) => action.run(() => `${key} is not on the menu. Choose 1, 2, 3 or 4.`)}
        />
        <WayOut player={player} obstacle={obstacle} action={action} />
        <SittingLine id={id} isSpinning={isSpinning} />
      </Cabinet>
      <HowToWin betCents={betCents} />
    </div>
  );
}
