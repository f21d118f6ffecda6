import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';
import * as z from 'zod';
import { ApiError } from '../../../../api/client/errors.ts';
import type { CallOptions } from '../../../../api/client/methods.ts';
import { banditOdds } from '../../../../domain/games/bandit/odds.ts';
import { classicOdds } from '../../../../domain/games/classic/odds.ts';
import type { StudioGameName } from '../../../../domain/games/names.ts';
import { Rules } from '../../../../domain/rules/document.ts';
import { useDraft } from '../../house/drafts.ts';
import { useHouse } from '../../house/house.ts';
import { useAction } from '../../parts/action.tsx';
import { useConfirm } from '../../parts/dialog.tsx';
import { Checkbox, Field } from '../../parts/field.tsx';
import { useLast } from '../../parts/use-last.ts';
import { Changes } from '../changes.tsx';
import { PublishBar } from '../publish-bar.tsx';
import { MoneyOdds } from './money-odds.tsx';
import { PrizeOdds } from './prize-odds.tsx';
import {
  changesBetween,
  draftOf,
  fieldsWithout,
  KINDS,
  type RuleField,
  readDraft,
  returnChanges,
  studioFields,
} from './rules-draft.ts';
import { StudioOdds } from './studio-odds.tsx';

const PREVIEW_TIMEOUT_MS = 30_000;

const Revision = z.object({ revision: z.number(), rules: Rules });
type Revision = z.infer<typeof Revision>;

/** By each field's path. */
const Typed = z.record(z.string(), z.string());

/** The odds are worked out here, by the code that the house uses, so they follow every key. */
export function RulesEditor() {
  const { client, games } = useHouse();
  const studioGames = (games.studioGames ?? []).map(({ name }) => name as StudioGameName);
  const fieldsOf = fieldsWithout(games.without);
  const typedOf = ({ rules }: Revision) => draftOf(rules, studioGames);
  const inForce = { revision: games.revision, rules: games.rules };
  const read = (revision: number, call: CallOptions): Promise<Revision> => client.getGames({ revision }, call);
  const editing = useDraft({ name: 'rules', revision: Revision, typed: Typed, typedOf, read }, games.revision);
  const edit = editing.draft;
  const draft = { ...typedOf(games), ...edit?.typed };
  const { rules, problems } = useMemo(() => readDraft(draft, games.rules, studioGames, games.without), [edit, games]);
  // A field is often empty for a moment, and the page would jump if the odds went away each time.
  const shownRules = useLast(rules) ?? games.rules;
  const odds = useMemo(
    () => ({ bandit: banditOdds(shownRules.bandit), classic: classicOdds(shownRules.classic) }),
    [shownRules],
  );
  const changes = rules ? changesBetween(games.rules, rules) : [];
  const isChanged = !rules || changes.length > 0;
  const action = useAction([edit?.typed, games.revision]);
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
    const preview = await client
      .previewRules({ rules }, { signal: AbortSignal.timeout(PREVIEW_TIMEOUT_MS) })
      .catch((error) => {
        throw inPlainWords(error, studioGames);
      });
    const returns = returnChanges(games, rules, preview.odds);
    const warnings = [...new Set(returns.flatMap(({ warning }) => warning ?? [])), ...preview.warnings];
    const details = (
      <>
        <Changes caption="What will change" changes={[...changes, ...returns]} />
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
    const send = () => client.publishRules({ revision: games.revision, rules });
    const { revision } = await editing
      .publish(inForce, { revision: games.revision + 1, rules }, send)
      .catch((error) => {
        if (!(error instanceof ApiError && error.code === 'rules_changed')) throw error;
        throw new Error('Someone else has published rules since you began. Your changes are kept: publish to compare.');
      });
    return `Revision ${revision} is published, and in force everywhere within five seconds.`;
  });

  const type = (fields: Record<string, string>) => editing.change(fields, inForce);

  function input({ path, label, kind, hint }: RuleField) {
    const value = draft[path] ?? '';
    const onInput = (typed: string | boolean) => type({ [path]: String(typed) });
    if (kind === 'switch') return <Checkbox key={path} label={label} isChecked={value === 'true'} onChange={onInput} />;
    const entry = kind === 'json' ? { lines: 6 } : { keys: KINDS[kind].keys };
    return (
      <Field key={path} label={label} hint={hint} value={value} problem={problems[path]} onInput={onInput} {...entry} />
    );
  }

  const section = (title: string, fields: RuleField[], shown?: ComponentChildren) => (
    <section key={title} class="panel rule-section">
      <div class="stack">
        <h2>{title}</h2>
        <div class="rule-fields">{fields.map(input)}</div>
      </div>
      {shown}
    </section>
  );

  return (
    <div class="stack">
      {theirChanges && <section class="panel">{theirChanges}</section>}
      {fieldsOf.bandit && section('Bandit', fieldsOf.bandit, <MoneyOdds game="Bandit" odds={odds.bandit} />)}
      {fieldsOf.classic && section('Classic', fieldsOf.classic, <MoneyOdds game="Classic" odds={odds.classic} />)}
      {fieldsOf.prize && section('Prize booth', fieldsOf.prize, <PrizeOdds rules={shownRules} onFillIn={type} />)}
      {studioGames.map((name) => section(name, studioFields(name), <StudioOdds name={name} odds={games.odds[name]} />))}
      {fieldsOf.house && section('Players', fieldsOf.house)}
      <PublishBar action={action} hasDraft={edit !== null} onDiscard={editing.discard} onPublish={publish}>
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

/** Only the house has the schema of a studio's settings, and it names a fault by its path in the request. */
function inPlainWords(error: unknown, studioGames: string[]): unknown {
  const [fault] = error instanceof ApiError ? error.errors : [];
  // One name can begin with another, and sorts after it.
  const name = studioGames.toSorted().findLast((some) => `${fault?.path}.`.startsWith(`rules.${some}.`));
  if (!fault || !name) return error;
  const setting = fault.path.slice(`rules.${name}.`.length);
  return new Error(`${setting && `The setting "${setting}" of `}${name} ${fault.message}. Nothing was published.`);
}
