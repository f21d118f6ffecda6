import { useState } from 'preact/hooks';
import type { PlayerReport } from '../../../api/answers/shapes.ts';
import { PRIZES } from '../../../domain/booth/scoring.ts';
import { remark } from '../../../domain/core/fields.ts';
import { prizeName } from '../../../domain/rules/document.ts';
import { PrizePicture } from '../cabinet/pictures.tsx';
import { useHouse } from '../house/house.ts';
import { Outcome, useAction } from '../parts/action.tsx';
import { Field, Select } from '../parts/field.tsx';
import { typedAs } from '../parts/typed.ts';
import { useShelfWarning } from './shelf-warning.tsx';
import { type DeskReport, nextOwed } from './use-report.ts';

type Won = PlayerReport['prizeNames'][number];

/** A player's prizes under the names that they were won under, and the buttons that hand them over. */
export function PrizesWon({ report, onHandedOver }: { report: DeskReport; onHandedOver?(): void }) {
  const { player, prizeNames: prizes, substitutions = [], next } = report;
  const { client, games, may, seen } = useHouse();
  const [typed, setTyped] = useState('');
  const [substitute, setSubstitute] = useState(0);
  const action = useAction();
  const shelf = useShelfWarning();
  if (prizes.length === 0) return <p class="hint">No prize won yet.</p>;

  const owed = may('attendant') ? prizes.filter(({ awarded, redeemed }) => redeemed < awarded) : [];
  // What a renamed prize is now is another thing than what was won.
  const isOther = (prize: number, won: Won) => prize !== won.prize || prizeName(prize, games.rules) !== won.name;
  const substitutes = PRIZES.filter((prize) => owed.some((won) => isOther(prize, won))).map((value) => ({
    value,
    title: `${prizeName(value, games.rules)} instead`,
  }));

  async function handOver(won: Won) {
    const { prize, name } = won;
    const note = typed.trim() === '' ? undefined : typedAs(remark, 'The note', typed.trim());
    const instead = substitute !== 0 && isOther(substitute, won) ? substitute : undefined;
    if (!(await shelf.mayTake(instead ?? prize, 1, 'Hand over anyway'))) return undefined;
    const now = await client.getReport({ id: player.id });
    seen(now.player);
    if ((await nextOwed(client, now)).get(prize) !== name)
      throw new Error(`Someone else has just handed ${name} over.`);
    await client.redeemPrize({ id: player.id, prize, instead, note });
    setTyped('');
    setSubstitute(0);
    onHandedOver?.();
    // It names nobody, since it would outlast an erasure of their profile.
    return instead ? `${prizeName(instead, games.rules)} handed over, in place of ${name}.` : `${name} handed over.`;
  }
  /** A hand-over settles the oldest win of that prize, so a later name has to wait for an earlier one. */
  function offer(won: Won) {
    const oldest = next.get(won.prize);
    if (won.name !== oldest) return <small class="hint">After {oldest}</small>;
    return (
      <button aria-label={`Hand over ${won.name}`} {...action.button(() => handOver(won))}>
        Hand over
      </button>
    );
  }
  return (
    <>
      {player.removed && owed.length > 0 && (
        <p class="warning">This player was removed, and someone else may have the name now. Check who is asking.</p>
      )}
      <ul class="prizes-won">
        {prizes.map((won) => (
          <li key={`${won.prize} ${won.name}`}>
            <PrizePicture prize={won.prize} />
            <span>
              <strong>{won.name}</strong> {won.awarded} won, {handedOver(won, substitutions)}
              {won.name !== prizeName(won.prize, games.rules) && `. Prize ${won.prize} has been renamed since.`}
            </span>
            {owed.includes(won) && offer(won)}
          </li>
        ))}
      </ul>
      {owed.length > 0 && (
        <>
          <Select
            label="What to give"
            options={[{ value: 0, title: 'The prize that was won' }, ...substitutes]}
            chosen={substitute}
            onChoose={setSubstitute}
          />
          <Field
            label="Note for the hand-over (optional)"
            hint="It stays in the history for good, so leave names out."
            value={typed}
            onInput={setTyped}
          />
        </>
      )}
      <Outcome of={action} />
      {shelf.dialog}
    </>
  );
}

/** Such as "1 handed over, 2 replaced by Mug". */
function handedOver({ prize, name, redeemed }: Won, all: NonNullable<PlayerReport['substitutions']>): string {
  const given = all.flatMap((some) => (some.prize === prize && some.prizeName === name ? some.insteadName : []));
  const replaced = [...new Set(given)].map(
    (one) => `${given.filter((other) => other === one).length} replaced by ${one}`,
  );
  const asWon = redeemed - given.length;
  return [...(asWon > 0 || given.length === 0 ? [`${asWon} handed over`] : []), ...replaced].join(', ');
}
