import type { ClassicAward } from '../../../domain/games/classic/awards.ts';
import { OddsLine } from '../cabinet/odds-line.tsx';
import { Awards } from '../cabinet/reels.tsx';
import { useHouse } from '../house/house.ts';
import { ChangePlayer } from '../players/seat.tsx';

export const CLASSIC_AWARDS: { award: ClassicAward; name: string; symbols: (number | null)[] }[] = [
  { award: 'threeSevens', name: 'Three sevens', symbols: [0, 0, 0] },
  { award: 'threeOfAKind', name: 'Three of a kind', symbols: [1, 1, 1] },
  { award: 'twoSevens', name: 'Two sevens', symbols: [0, 0, null] },
  { award: 'pair', name: 'A pair', symbols: [2, 2, null] },
  { award: 'oneSeven', name: 'One seven', symbols: [0, null, null] },
];

export function PayTable() {
  const { rules, odds } = useHouse().games;
  return (
    <section class="panel">
      <h2>Pay table</h2>
      <p>Reels count from the left. Each machine pays its top award, and the sum goes to your wallet.</p>
      <Awards awards={CLASSIC_AWARDS.map((its) => ({ ...its, cents: rules.classic.pays[`${its.award}Cents`] }))} />
      <OddsLine odds={odds.classic} />
      <ChangePlayer />
    </section>
  );
}
