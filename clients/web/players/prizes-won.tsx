import { useState } from 'preact/hooks';
import type { PlayerReport } from '../../../api/answers/shapes.ts';
import { remark } from '../../../domain/fields.ts';
import { PRIZES } from '../../../domain/games/prize/scoring.ts';
import { prizeName } from '../../../domain/rules/document.ts';
import { PrizePicture } from '../cabinet/pictures.tsx';
import { useHouse } from '../house/house.ts';
import { Outcome, useAction } from '../parts/action.tsx';
import { Field, Select } from '../parts/field.tsx';
import { typedAs } from '../parts/typed.ts';
import { nextOwed } from './next-owed.ts';
import { useShelfWarning } from './shelf-warning.tsx';

type Won = PlayerReport['prizeNames'][number];

interface PrizesWonProps {
  player: { id: string; name: string };
  prizes: Won[];
  /** From `nextOwed`. */
  next: Map<number, string>;
  onHandedOver?(): void;
}

/** A player's prizes under the names that they were won under, and the buttons that hand them over. */
export function PrizesWon({ player, prizes, next, onHandedOver }: PrizesWonProps) {
  const { client, games, may, seen } = useHouse();
  const [typed, setTyped] = useState('');
  const [substitute, setSubstitute] = useState(0);
  const action = useAction();
  const shelf = useShelfWarning();
  if (prizes.length === 0) return <p class="hint">No prize won yet.</p>;

  const owed = may('attendant') ? prizes.filter(({ awarded, redeemed }) => redeemed < awarded) : [];
  const substitutes = PRIZES.filter((prize) => owed.some((won) => won.prize !== prize)).map((value) => ({
    value,
    title: `${prizeName(value, games.rules)} instead`,
  }));

  const handOver = ({ prize, name }: Won) =>
    action.on(async () => {
      const note = typed.trim() === '' ? undefined : typedAs(remark, 'The note', typed.trim());
      const instead = substitute === 0 || substitute === prize ? undefined : substitute;
      if (!(await shelf.mayTake(instead ?? prize, 1, 'Hand over anyway'))) return undefined;
      const now = await client.getReport({ id: player.id });
      seen(now.player);
      if ((await nextOwed(client, now)).get(prize) !== name)
        throw new Error(`Someone else has just handed ${name} over.`);
      await client.redeemPrize({ id: player.id, prize, instead, note });
      setTyped('');
      setSubstitute(0);
      onHandedOver?.();
      if (instead) return `${prizeName(instead, games.rules)} handed over to ${player.name}, in place of ${name}.`;
      return `${name} handed over to ${player.name}.`;
    });
  /** A hand-over settles the oldest win of that prize, so a later name has to wait for an earlier one. */
  function offer(won: Won) {
    const oldest = next.get(won.prize);
    if (won.name !== oldest) return <small class="hint">After {oldest}</small>;
    return (
      <button type="button" aria-label={`Hand over ${won.name}`} aria-disabled={action.isBusy} onClick={handOver(won)}>
        Hand over
      </button>
    );
  }
  return (
    <>
      <ul class="prizes-won">
        {prizes.map((won) => (
          <li key={`${won.prize} ${won.name}`}>
            <PrizePicture prize={won.prize} />
            <span>
              <strong>{won.name}</strong> {won.awarded} won, {won.redeemed} handed over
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
