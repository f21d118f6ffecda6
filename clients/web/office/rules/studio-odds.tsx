import { returnText } from '../../../../domain/games/distribution.ts';
import { studioLossWarning } from '../../../../domain/games/odds-sheet.ts';
import type { ChoiceOdds } from '../../../../domain/games/studio/odds.ts';
import { Table } from '../../parts/table.tsx';
import { choiceInWords } from './rules-draft.ts';

/** Only the house has the game's code, so these do not follow the draft. */
export function StudioOdds({ name, odds }: { name: string; odds: ChoiceOdds[] | undefined }) {
  if (!odds) return <p class="hint">It has no odds yet. You will see them before you confirm its first settings.</p>;
  if (odds.length === 0)
    return <p class="problem">It has no odds, since its code fails under the settings in force.</p>;
  const warning = studioLossWarning(name, odds);
  const rows = odds.map((each) => [choiceInWords(each.choice), `${returnText(each)}, ${each.method}`]);
  return (
    <div class="stack">
      <Table caption={`Odds of ${name}`} columns={['Choice', 'Return in force']} rows={rows} />
      {warning && <p class="warning">{warning}</p>}
    </div>
  );
}
