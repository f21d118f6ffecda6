import { useEffect, useRef } from 'preact/hooks';
import { prizeFor, winsNeededOf } from '../../../domain/booth/scoring.ts';
import { counted } from '../../../domain/counted.ts';
import type { EventOf } from '../../../domain/player/events.ts';
import { prizeName, type Rules } from '../../../domain/rules/document.ts';
import { PrizePicture } from '../cabinet/pictures.tsx';
import type { Landed } from '../cabinet/use-spin.ts';
import { useRevision } from './turn-rules.ts';

/** The end of a turn, and its last spin. It is all in the page at once; `--step` only delays the animation of each part. */
export function Settlement({ turn, landed }: { turn: EventOf<'TurnFinished'>; landed: Landed }) {
  const { games, points, average, flips, wins } = turn;
  const rules = useRevision(landed.spun.rules);
  const section = useRef<HTMLElement>(null);
  useEffect(() => void section.current?.scrollIntoView({ block: 'nearest' }), [rules === null]);
  const kept = landed.events.find((event) => event.type === 'PrizeAwarded');
  const climb = rules ? climbOf(wins, rules) : [];
  const leastWins = rules && winsNeededOf(rules.prize).find((needed) => needed !== null);
  const afterFlips = (steps: number) => ({ '--step': flips.length + steps });
  return (
    <section ref={section} class="settlement" aria-label="End of the turn">
      <p>
        {counted(points, 'point')} in {counted(games, 'game')} is an average of <strong>{average}</strong>, which earns{' '}
        <strong>{counted(flips.length, 'coin flip')}</strong>.
      </p>
      <ol class="flips">
        {flips.map((isWin, index) => (
          <li key={index} class={isWin ? 'coin win' : 'coin'} style={{ '--step': index }}>
            {isWin ? 'Win' : 'Lose'}
          </li>
        ))}
      </ol>
      <p class="appears" style={afterFlips(0)}>
        {counted(wins, 'win')}
      </p>
      <ol class="ladder">
        {climb.map(({ win, prize, name }, index) => (
          <li key={win} class={win === wins ? 'appears kept' : 'appears'} style={afterFlips(1 + index)}>
            <PrizePicture prize={prize} />
            <small>Win {win}</small> {name}
          </li>
        ))}
      </ol>
      <strong class={kept ? 'appears headline' : 'appears headline lost'} style={afterFlips(1 + climb.length)}>
        {kept ? `Your prize: ${landed.prizeName ?? `prize ${kept.prize}`}` : 'No prize this time'}
      </strong>
      {!kept && wins > 0 && leastWins && (
        <p class="appears" style={afterFlips(1)}>
          The smallest prize needs {counted(leastWins, 'win')}.
        </p>
      )}
    </section>
  );
}

/** The prize in hand after each win, from the first that reaches one. */
function climbOf(wins: number, rules: Rules) {
  return Array.from({ length: wins }, (_, index) => index + 1).flatMap((win) => {
    const prize = prizeFor(win, rules.prize);
    return prize === null ? [] : [{ win, prize, name: prizeName(prize, rules) }];
  });
}
