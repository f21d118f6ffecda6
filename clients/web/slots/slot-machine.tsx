import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import * as z from 'zod';
import type { PlayerAnswer } from '../../../api/answers/shapes.ts';
import type { SlotAnswer } from '../../../api/answers/slot-shapes.ts';
import { counted } from '../../../domain/counted.ts';
import { howItPays } from '../../../domain/games/slot/describe.ts';
import { dollars } from '../../../domain/money.ts';
import { Cabinet, ClosedSign, Meters } from '../cabinet/cabinet.tsx';
import { Display } from '../cabinet/display.tsx';
import { isGain } from '../cabinet/payout.tsx';
import { useAction } from '../parts/action.tsx';
import { useKept } from '../parts/kept.ts';
import { LoadProblem } from '../parts/loading.tsx';
import { MoneyInBandit } from '../players/money-in-bandit.tsx';
import { useObstacle } from '../protection/obstacle.ts';
import { SittingLine } from '../protection/sitting-line.tsx';
import { WayOut } from '../protection/way-out.tsx';
import { AUTOPLAY_ROUNDS, useAutoplay } from './autoplay.ts';
import { BuyDialog } from './buy-dialog.tsx';
import { ChoiceDialog } from './choice-dialog.tsx';
import { PayTable } from './pay-table.tsx';
import { hasLanded, isSpinOver, type Round, useEachWin } from './playback.ts';
import { Replay } from './replay.tsx';
import { FreeSpinCount, isAhead, RoundWords, SceneReels, SpinWords } from './scene.tsx';
import { SlotReels } from './slot-reels.tsx';
import { toneOf } from './tone.ts';
import { useRounds } from './use-rounds.ts';

interface SlotMachineProps {
  slot: SlotAnswer;
  player: PlayerAnswer;
  /** Asks for the slot to be read again. */
  reloadSlot(): void;
}

/** The one cabinet, for any definition. */
export function SlotMachine({ slot, player, reloadSlot }: SlotMachineProps) {
  const { id, open, definition } = slot;
  const coins = [...new Set(definition.coinCents)].sort((a, b) => a - b);
  const [keptCoin, setCoin] = useKept(`coin of ${player.id} in ${id}`, z.number());
  const coinCents = coins.find((coin) => coin === keptCoin) ?? Math.min(...coins);
  const stakeCents = coinCents * definition.costCoins;

  const terms = useMemo(() => JSON.stringify(definition), [definition]);
  const [termsAtLastPress, setTermsAtLastPress] = useState(terms);
  const rounds = useRounds(slot, player, reloadSlot);
  const { scene, last, isSpinning } = rounds;
  const win = useEachWin(scene);
  const autoplay = useAutoplay(slot.revision);
  const lower = { leastCents: Math.min(...coins) * definition.costCoins, how: 'pick a smaller coin' };
  const { obstacle, greeting, timesCleared, obstacleTo } = useObstacle(
    player,
    { cents: stakeCents, purse: 'wallet', lower },
    isSpinning,
  );
  const action = useAction([player.version, open, keptCoin, timesCleared]);
  const [asking, setAsking] = useState<'coin' | 'autoplay' | 'buy' | null>(null);
  // A price must not change under a finger that is about to press it.
  useLayoutEffect(() => setAsking((what) => (what === 'buy' ? null : what)), [terms]);
  const hasBuys = Object.keys(definition.buys ?? {}).length > 0;
  const [replayed, setReplayed] = useState<Round | null>(null);

  const playRound = () => rounds.play(coinCents, stakeCents);
  const start = (work: () => Promise<unknown>) =>
    action.run(async () => {
      setTermsAtLastPress(terms);
      autoplay.forgetEnding();
      await work();
      return undefined;
    });

  const playing = isSpinning ? scene : null;
  /** Until the paid spin has landed, nothing may hint that more is to come. */
  const maySkip = playing !== null && (playing.spin > 0 || hasLanded(playing));
  const isInBonus = playing !== null && (playing.spin > 0 || isSpinOver(playing));
  const notes = [
    terms !== termsAtLastPress && `The house has changed this game. A round costs ${dollars(stakeCents)}.`,
    autoplay.ending,
  ].filter(Boolean);

  function words() {
    if (scene) return isSpinning ? <SpinWords scene={scene} win={win} /> : <RoundWords scene={scene} win={win} />;
    if (isSpinning) return 'Spinning…';
    return rounds.spun ? `Your last round paid ${dollars(rounds.spun.winCents)}.` : greeting;
  }

  return (
    <div class={isInBonus ? 'game slot in-bonus' : 'game slot'}>
      <Cabinet title={definition.name} tone={toneOf(id)} isWinning={playing ? isAhead(playing) : isGain(last?.spun)}>
        <ClosedSign isOpen={open} />
        <LoadProblem of={rounds.lastLoad} />
        <div class="glass">
          {scene && scene.spin > 0 ? (
            <FreeSpinCount scene={scene} />
          ) : (
            <p class="slot-facts">{howItPays(scene?.round.definition ?? definition)}</p>
          )}
          {scene ? (
            <SceneReels scene={scene} win={win} />
          ) : (
            <SlotReels definition={definition} stopped={isSpinning ? 0 : Infinity} />
          )}
        </div>
        <Display action={action} obstacle={obstacle} isOvertaken={rounds.isOvertaken}>
          {words()}
        </Display>
        <Meters
          readings={{
            Wallet: dollars(player.walletCents),
            Stake: dollars(playing?.round.spun.stakeCents ?? stakeCents),
            Auto: autoplay.progress ? `${autoplay.progress.round} of ${autoplay.progress.of}` : 'Off',
          }}
        />
        {/* Stop and Skip turn back into buttons that spend nothing, so pressing one too late does no harm. */}
        <div class={hasBuys ? 'menu with-buy' : 'menu'}>
          <button
            type="button"
            class="key"
            aria-disabled={action.isRunning}
            onClick={() => action.isRunning || setAsking('coin')}
          >
            Coin {dollars(coinCents)}
          </button>
          <button
            type="button"
            class={autoplay.progress ? 'key stop' : 'key'}
            aria-disabled={action.isRunning && !autoplay.progress}
            onClick={() => (action.isRunning ? autoplay.stop() : setAsking('autoplay'))}
          >
            {autoplay.progress ? 'Stop' : 'Auto'}
          </button>
          <button
            type="button"
            class="play"
            aria-disabled={action.isBusy}
            onClick={() => (action.isRunning ? autoplay.stop() : start(playRound))}
          >
            Play
          </button>
          <button
            type="button"
            class="key"
            disabled={!last && !isSpinning}
            onClick={() => {
              if (maySkip) return rounds.skip();
              autoplay.stop();
              setReplayed(last);
            }}
          >
            {maySkip ? 'Skip' : 'Replay'}
          </button>
          {hasBuys && (
            <button
              type="button"
              class="key"
              aria-disabled={action.isRunning || isSpinning}
              onClick={() => action.isRunning || isSpinning || setAsking('buy')}
            >
              Buy
            </button>
          )}
        </div>
        <WayOut player={player} obstacle={obstacle} action={action} />
        <SittingLine id={player.id} isSpinning={isSpinning} onReminderDue={autoplay.stop} />
        <div class="slot-note" role="status">
          {notes.length > 0 && <p class="warning">{notes.join(' ')}</p>}
        </div>
        {!obstacle?.mayCashOut && <MoneyInBandit player={player} />}
      </Cabinet>
      <PayTable slot={slot} coinCents={coinCents} />
      {asking === 'coin' && (
        <ChoiceDialog
          title="Pick a coin"
          about={`A round costs ${counted(definition.costCoins, 'coin')}, and wins are paid in the same coin.`}
          options={coins}
          chosen={coinCents}
          labelOf={(coin) => `${dollars(coin)}: ${dollars(coin * definition.costCoins)} a round`}
          onChoose={setCoin}
          onClose={() => setAsking(null)}
        />
      )}
      {asking === 'autoplay' && (
        <ChoiceDialog
          title="Autoplay"
          about={`Each round costs ${dollars(stakeCents)}. Press Stop or Play to end it sooner.`}
          options={AUTOPLAY_ROUNDS}
          labelOf={(count) => `${count} rounds: ${dollars(count * stakeCents)}`}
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
