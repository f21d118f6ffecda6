import type { ComponentChildren } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import * as z from 'zod';
import { ApiError } from '../../../../api/client/errors.ts';
import { banditOdds } from '../../../../domain/games/bandit/odds.ts';
import { classicOdds } from '../../../../domain/games/classic/odds.ts';
import { Rules } from '../../../../domain/rules/document.ts';
import { useDraft } from '../../house/drafts.ts';
import { useHouse } from '../../house/house.ts';
import { useAction } from '../../parts/action.tsx';
import { useConfirm } from '../../parts/dialog.tsx';
import { Checkbox, Field } from '../../parts/field.tsx';
import { Changes } from '../changes.tsx';
import { PublishBar } from '../publish-bar.tsx';
import { MoneyOdds } from './money-odds.tsx';
import { PrizeOdds } from './prize-odds.tsx';
import { changesBetween, draftOf, RULE_FIELDS, type RuleField, readDraft } from './rules-draft.ts';

/** Only the fields that were typed in, so that an edit lies on top of a newer revision and undoes none of it. */
const Edit = z.object({
  base: z.object({ revision: z.number(), rules: Rules }),
  typed: z.record(z.string(), z.string()),
});

/** The odds are worked out here, by the code that the house uses, so they follow every key. */
export function RulesEditor() {
  const { client, games } = useHouse();
  const [edit, setEdit] = useDraft('rules', Edit);
  const draft = { ...draftOf(games.rules), ...edit?.typed };
  const { rules, problems } = useMemo(() => readDraft(draft, games.rules), [edit, games]);
  // A field is often empty for a moment, and the page would jump if the odds went away each time.
  const lastValid = useRef(games.rules);
  const shownRules = rules ?? lastValid.current;
  lastValid.current = shownRules;
  const odds = useMemo(
    () => ({ bandit: banditOdds(shownRules.bandit), classic: classicOdds(shownRules.classic) }),
    [shownRules],
  );
  const changes = rules ? changesBetween(games.rules, rules) : [];
  const isChanged = !rules || changes.length > 0;
  const action = useAction([edit, games.revision]);
  const { confirm, dialog } = useConfirm();

  const theirChanges = edit && isChanged && edit.base.revision < games.revision && (
    <Changes
      caption="Published by someone else since you began"
      changes={changesBetween(edit.base.rules, games.rules)}
    />
  );

  const publish = action.on(async () => {
    if (!rules) throw new Error('Correct the fields that are marked, then publish.');
    if (!isChanged) return 'Nothing has changed, so there is nothing to publish.';
    const { warnings } = await client.previewRules({ rules });
    const details = (
      <>
        <Changes caption="What will change" changes={changes} />
        {warnings.map((warning) => (
          <p key={warning} class="warning">
            {warning}
          </p>
        ))}
        {theirChanges}
      </>
    );
    const title = `Publish revision ${games.revision + 1}?`;
    if (!(await confirm({ title, yes: 'Publish these changes', details }))) return undefined;
    const { revision } = await client.publishRules({ revision: games.revision, rules }).catch((error: unknown) => {
      if (!(error instanceof ApiError && error.code === 'rules_changed')) throw error;
      throw new Error('Someone else has published rules since you began. Your changes are kept: publish to compare.');
    });
    setEdit(null);
    return `Revision ${revision} is published, and in force everywhere within five seconds.`;
  });

  function type(fields: Record<string, string>): void {
    const { base, typed } =
      edit && isChanged ? edit : { base: { revision: games.revision, rules: games.rules }, typed: {} };
    setEdit({ base, typed: { ...typed, ...fields } });
  }

  const section = (title: string, fields: RuleField[], shown?: ComponentChildren) => (
    <section class="panel rule-section">
      <div class="stack">
        <h2>{title}</h2>
        <div class="rule-fields">
          {fields.map((field) => (
            <RuleInput
              key={field.path}
              field={field}
              value={draft[field.path] ?? ''}
              problem={problems[field.path]}
              onInput={(value) => type({ [field.path]: value })}
            />
          ))}
        </div>
      </div>
      {shown}
    </section>
  );

  return (
    <div class="stack">
      {theirChanges && <section class="panel">{theirChanges}</section>}
      {section('Bandit', RULE_FIELDS.bandit, <MoneyOdds game="Bandit" odds={odds.bandit} />)}
      {section('Classic', RULE_FIELDS.classic, <MoneyOdds game="Classic" odds={odds.classic} />)}
      {section('Prize booth', RULE_FIELDS.prize, <PrizeOdds rules={shownRules} onFillIn={type} />)}
      {section('Players', RULE_FIELDS.house)}
      <PublishBar
        action={action}
        hasDraft={edit !== null}
        onDiscard={action.on(() => void setEdit(null))}
        onPublish={publish}
      >
        Revision {games.revision} is in force.{' '}
        {isChanged && (
          <strong>
            {rules ? 'Your changes are not published.' : 'The odds wait until the marked fields are corrected.'}
          </strong>
        )}
      </PublishBar>
      {dialog}
    </div>
  );
}

const KEYBOARDS = {
  money: 'decimal',
  ceiling: 'decimal',
  count: 'numeric',
  limit: 'numeric',
  wins: 'numeric',
  text: undefined,
} as const;

interface RuleInputProps {
  field: RuleField;
  value: string;
  problem: string | undefined;
  onInput(value: string): void;
}

function RuleInput({ field: { label, kind, hint }, value, problem, onInput }: RuleInputProps) {
  if (kind === 'switch')
    return <Checkbox label={label} isChecked={value === 'true'} onChange={(isChecked) => onInput(String(isChecked))} />;
  return <Field label={label} keys={KEYBOARDS[kind]} hint={hint} value={value} problem={problem} onInput={onInput} />;
}
