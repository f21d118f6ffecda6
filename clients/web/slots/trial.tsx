import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { counted } from '../../../domain/counted.ts';
import type { SlotDefinition } from '../../../domain/games/slot/definition.ts';
import { dollars } from '../../../domain/money.ts';
import { buyName } from '../house/slot-definitions.ts';
import { useAction } from '../parts/action.tsx';
import { DisplayWords } from './display-words.tsx';
import { Glass } from './glass/glass.tsx';
import { Key, PlayKey, SoundKey } from './keys.tsx';
import { useEachWin, usePlayback } from './show/playback.ts';
import type { Round } from './show/round.ts';
import { restOf } from './show/scenes.ts';
import { useSound } from './show/sound.ts';
import { Backdrop, themed } from './themed.tsx';
import { type Bonus, bonusesOf, findBonus, trialRound } from './trial-rounds.ts';

/** A cabinet in which a designer tries a draft. */
export function Trial({ definition }: { definition: SlotDefinition }) {
  const playback = usePlayback();
  const sound = useSound(definition.theme);
  const action = useAction([definition]);
  const [played, setPlayed] = useState<Round | null>(null);
  const [chosenBuy, setBuy] = useState('');
  const buys = Object.keys(definition.buys ?? {});
  const buy = buys.find((id) => id === chosenBuy);
  const bonuses = bonusesOf(definition, buy);
  const searches = useRef(0);

  // An edit ends the round on show, which belongs to the draft as it was.
  const edited = useMemo(() => new AbortController(), [definition]);
  useEffect(() => {
    edited.signal.onabort = playback.skip;
    return () => edited.abort();
  }, [edited]);
  const isShowing = playback.scene !== null;
  const scene = playback.scene ?? (played?.definition === definition ? restOf(played) : null);
  const win = useEachWin(scene);

  async function show(round: Round): Promise<undefined> {
    sound.press();
    await playback.play(round, sound.onScene);
    setPlayed(round);
    playback.clear();
  }
  /** Each press looks for the next kind of bonus that the game has. */
  async function showBonus(): Promise<string | undefined> {
    const bonus = bonuses[searches.current++ % bonuses.length] as Bonus;
    action.say(`Looking for ${bonus.name}…`);
    const { round, played } = await findBonus(() => trialRound(definition, buy), bonus, edited.signal);
    if (edited.signal.aborted) return;
    const said = `${round ? 'Found' : 'Did not find'} ${bonus.name} in ${counted(played, 'round')}.`;
    action.say(said);
    if (round) await show(round);
    return said;
  }

  const coinCents = Math.min(...definition.coinCents);
  return (
    <section {...themed(definition, 'trial framed', playback.scene)} aria-label="Try the draft">
      <Backdrop definition={definition} />
      <div class="slot-cabinet">
        <Glass definition={definition} coinCents={coinCents} scene={scene} win={win} />
        <div class="display" role="status">
          {scene ? (
            <DisplayWords scene={scene} win={win} isOver={!isShowing} />
          ) : (
            'Try the draft. Nothing is staked or stored.'
          )}
        </div>
        <div class="keys">
          <Key isBusy={action.isRunning} disabled={bonuses.length === 0} onPress={() => action.run(showBonus)}>
            Find a bonus
          </Key>
          <PlayKey
            isBusy={action.isBusy}
            isShowing={isShowing}
            scene={scene}
            onPlay={() => action.run(() => show(trialRound(definition, buy)))}
            onHurry={playback.hurry}
          />
          <Key onPress={playback.skip}>Skip</Key>
          <SoundKey sound={sound} />
        </div>
        <div class="sitting">
          <select aria-label="Way to pay" value={buy ?? ''} onChange={(event) => setBuy(event.currentTarget.value)}>
            <option value="">A round: {dollars(definition.costCoins * coinCents)}</option>
            {buys.map((id) => (
              <option key={id} value={id}>
                {buyName(definition, id)}: {dollars((definition.buys?.[id]?.costCoins ?? 0) * coinCents)}
              </option>
            ))}
          </select>
          <span role="status">{action.problem ?? action.said}</span>
        </div>
      </div>
    </section>
  );
}
