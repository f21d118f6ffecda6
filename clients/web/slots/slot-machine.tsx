import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import * as z from 'zod';
import type { PlayerAnswer } from '../../../api/answers/shapes.ts';
import type { SlotAnswer } from '../../../api/answers/slot-shapes.ts';
import { dollars } from '../../../domain/money.ts';
import { ClosedSign, Meters } from '../cabinet/cabinet.tsx';
import { Display } from '../cabinet/display.tsx';
import { useAction } from '../parts/action.tsx';
import { useKept } from '../parts/kept.ts';
import { LoadProblem } from '../parts/loading.tsx';
import { pause } from '../parts/pause.ts';
import { MoneyInBandit } from '../players/money-in-bandit.tsx';
import { useObstacle } from '../protection/obstacle.ts';
import { SittingLine } from '../protection/sitting-line.tsx';
import { WayOut } from '../protection/way-out.tsx';
import { AutoplayDialog, useAutoplay } from './autoplay.tsx';
import { BuyDialog } from './buy-dialog.tsx';
import { DisplayWords } from './display-words.tsx';
import { Glass } from './glass/glass.tsx';
import { Key, PlayKey, SoundKey } from './keys.tsx';
import { PayTable, showPayTable } from './pay-table.tsx';
import { Replay } from './replay.tsx';
import { useEachWin } from './show/playback.ts';
import { useSound } from './show/sound.ts';
import { Backdrop, themed } from './themed.tsx';
import { useRounds } from './use-rounds.ts';

interface SlotMachineProps {
  slot: SlotAnswer;
  player: PlayerAnswer;
  /** Asks for the slot to be read again. */
  reloadSlot(): void;
}

/** Play stays busy for this long after a round, so that a quick stop which comes too late stakes nothing. */
const LATE_PRESS_MS = 350;

/** The one cabinet, for any definition. */
export function SlotMachine({ slot, player, reloadSlot }: SlotMachineProps) {
  const { id, open, definition } = slot;
  const coins = [...new Set(definition.coinCents)].sort((a, b) => a - b);
  const [keptCoin, setCoin] = useKept(`coin of ${player.id} in ${id}`, z.number());
  const coinCents = coins.find((coin) => coin === keptCoin) ?? Math.min(...coins);
  const stakeCents = coinCents * definition.costCoins;

  const terms = useMemo(() => JSON.stringify(definition), [definition]);
  const [termsAtLastPress, setTermsAtLastPress] = useState(terms);
  const sound = useSound(definition.theme);
  const rounds = useRounds(slot, player, sound, reloadSlot);
  const { scene, last, rest, isShowing, stakedCents } = rounds;
  const win = useEachWin(scene);
  const autoplay = useAutoplay(slot.revision);
  const lower = { leastCents: Math.min(...coins) * definition.costCoins, how: 'lower the stake' };
  const stake = { cents: stakeCents, purse: 'wallet', lower } as const;
  const { obstacle, greeting, timesCleared, obstacleTo } = useObstacle(player, stake, isShowing);
  const action = useAction([player.version, open, keptCoin, timesCleared]);
  const isBusy = action.isRunning || isShowing;
  const [asking, setAsking] = useState<'autoplay' | 'buy' | null>(null);
  // A price must not change under a finger that is about to press it.
  useLayoutEffect(() => setAsking(null), [terms]);
  const [replayed, setReplayed] = useState<typeof last>(null);
  // It is long, and would otherwise be made again for every scene.
  const payTable = useMemo(() => <PayTable slot={slot} coinCents={coinCents} />, [slot, coinCents]);
  const cabinet = useRef<HTMLElement>(null);

  // The form that comes before the cabinet may have been scrolled.
  useLayoutEffect(() => scrollTo(0, 0), []);

  const playRound = () => rounds.play(coinCents, stakeCents);
  function start(work: () => Promise<unknown>): void {
    setAsking(null);
    void action.run(async () => {
      setTermsAtLastPress(terms);
      autoplay.forgetEnding();
      await work();
      await pause(LATE_PRESS_MS);
    });
  }
  function stakeKey(by: 1 | -1) {
    const next = coins[coins.indexOf(coinCents) + by];
    const [label, kind] = [by > 0 ? 'Raise the stake' : 'Lower the stake', next ? 'key stepper' : 'key stepper spent'];
    return (
      <Key kind={kind} label={label} isBusy={isBusy} onPress={() => next && setCoin(next)}>
        {by > 0 ? '+' : '−'}
      </Key>
    );
  }
  /** The offer's buttons go when they are pressed, so the focus moves to Play. */
  function answerOffer(then: () => void): void {
    then();
    cabinet.current?.querySelector<HTMLElement>('.play')?.focus();
  }
  function replay(): void {
    autoplay.stop();
    if (!isShowing) setReplayed(last);
  }

  /** Until the paid spin has landed, nothing may hint that more is to come. */
  const maySkip = isShowing && scene !== null && (scene.spin > 0 || scene.act !== 'turn');
  const notes = [
    terms !== termsAtLastPress && `The house has changed this game. A round costs ${dollars(stakeCents)}.`,
    autoplay.ending,
  ].filter(Boolean);
  const leftCents = player.walletCents - (stakedCents ?? 0);

  function words() {
    if (rest) return 'Your last round is paid, but you have not seen all of it.';
    if (scene) return <DisplayWords scene={scene} win={win} isOver={!isShowing} />;
    if (isShowing) return 'Spinning…';
    return rounds.spun ? `Your last round paid ${dollars(rounds.spun.winCents)}.` : greeting;
  }

  return (
    <div {...themed(definition, 'slot', isShowing ? scene : null)}>
      <Backdrop definition={definition} />
      <section ref={cabinet} class="slot-cabinet">
        <header>
          <h1 class="slot-name">{definition.name}</h1>
          <Key onPress={showPayTable}>Pay table</Key>
        </header>
        <ClosedSign isOpen={open} />
        <LoadProblem of={rounds.lastLoad} />
        <Glass definition={definition} coinCents={coinCents} scene={scene} win={win} isTurning={isShowing}>
          {rest && (
            <div class="screen">
              <div>
                <Key kind="primary" onPress={() => answerOffer(() => start(rest.watch))}>
                  Watch the rest
                </Key>
                <Key kind="" onPress={() => answerOffer(rest.drop)}>
                  Show the result
                </Key>
              </div>
            </div>
          )}
        </Glass>
        <Display action={action} obstacle={obstacle} isOvertaken={rounds.isOvertaken}>
          {words()}
        </Display>
        <div class="deck">
          <div class="money">
            <Meters readings={{ Wallet: dollars(leftCents < 0 ? player.walletCents : leftCents) }} />
            {stakeKey(-1)}
            <div aria-live="polite" aria-atomic="true">
              <Meters readings={{ Stake: dollars(stakedCents ?? stakeCents) }} />
            </div>
            {stakeKey(1)}
          </div>
          {/* Stop and Skip turn back into keys that spend nothing, so pressing one too late does no harm. */}
          <div class="keys">
            {Object.keys(definition.buys ?? {}).length > 0 && (
              <Key isBusy={isBusy} onPress={() => setAsking('buy')}>
                Buy
              </Key>
            )}
            {autoplay.progress ? (
              <Key kind="key stop" onPress={autoplay.stop}>
                Stop{' '}
                <small>
                  {autoplay.progress.round} of {autoplay.progress.of}
                </small>
              </Key>
            ) : (
              <Key isBusy={isBusy} onPress={() => setAsking('autoplay')}>
                Auto
              </Key>
            )}
            <PlayKey
              isBusy={action.isBusy && !autoplay.progress}
              isShowing={isShowing || autoplay.progress !== null}
              scene={scene}
              onPlay={() => start(playRound)}
              onHurry={() => {
                autoplay.stop();
                if (isShowing) rounds.hurry();
              }}
            />
            <Key disabled={!last && !isShowing} onPress={maySkip ? rounds.skip : replay}>
              {maySkip ? 'Skip' : 'Replay'}
            </Key>
            <SoundKey sound={sound} />
          </div>
        </div>
        <WayOut player={player} obstacle={obstacle} action={action} />
        <SittingLine id={player.id} isSpinning={isShowing} onReminderDue={autoplay.stop} />
        <div class="slot-note" role="status">
          {notes.length > 0 && <p class="warning">{notes.join(' ')}</p>}
        </div>
        {!obstacle?.mayCashOut && <MoneyInBandit player={player} />}
      </section>
      {payTable}
      {asking === 'autoplay' && (
        <AutoplayDialog
          stakeCents={stakeCents}
          onChoose={(count) => start(() => autoplay.run(count, playRound))}
          onClose={() => setAsking(null)}
        />
      )}
      {asking === 'buy' && (
        <BuyDialog
          slot={slot}
          coinCents={coinCents}
          refusalOf={(cents) => obstacleTo({ cents, purse: 'wallet' })?.cause}
          onBuy={(buy, priceCents) => start(() => rounds.play(coinCents, priceCents, buy))}
          onClose={() => setAsking(null)}
        />
      )}
      {replayed && <Replay round={replayed} onClose={() => setReplayed(null)} />}
    </div>
  );
}
