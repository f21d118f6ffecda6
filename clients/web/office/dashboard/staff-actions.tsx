import { useEffect, useMemo, useState } from 'preact/hooks';
import type { StaffAction } from '../../../../api/answers/journal-shapes.ts';
import { houseTimeZone } from '../../../../domain/rules/document.ts';
import { useHouse } from '../../house/house.ts';
import { Field, Select } from '../../parts/field.tsx';
import { Loaded, useLastFound, useLiveLoad } from '../../parts/loading.tsx';
import { type ActionFilter, actionSearch, PAGE_ACTIONS } from './action-search.ts';
import { ACTION_TITLES, ActionSentence } from './action-sentence.tsx';

/** A search by actor may read every action, so it waits this long in case another letter follows. */
const TYPING_PAUSE_MS = 300;

const TYPE_OPTIONS = Object.entries({ '': 'Everything', ...ACTION_TITLES }).map(([value, title]) => ({ value, title }));

export function StaffActions({ isCatchingUp }: { isCatchingUp: boolean }) {
  const [type, setType] = useState('');
  const [typed, setTyped] = useState('');
  const [actor, setActor] = useState('');
  const [actorsSeen, setActorsSeen] = useState<string[]>([]);
  useEffect(() => {
    const timer = setTimeout(() => setActor(typed.trim()), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);

  return (
    <>
      <div class="row action-filter">
        <Select label="Type" options={TYPE_OPTIONS} chosen={type} onChoose={setType} />
        <Field
          label="Done by"
          placeholder="Anyone"
          autocapitalize="off"
          maxLength={256}
          suggestions={actorsSeen}
          value={typed}
          onInput={setTyped}
        />
      </div>
      <ActionList
        // A view that catches up can gain old actions and no new one, which a search would not notice.
        key={`${isCatchingUp} ${type} ${actor}`}
        filter={{ type: type || undefined, actor: actor || undefined }}
        onActors={(actors) => setActorsSeen((seen) => [...new Set([...seen, ...actors])].sort())}
      />
    </>
  );
}

/** `filter` must not change while the list is on show. */
function ActionList({ filter, onActors }: { filter: ActionFilter; onActors(actors: string[]): void }) {
  const { client, games } = useHouse();
  const timeZone = houseTimeZone(games.rules);
  const [wanted, setWanted] = useState(PAGE_ACTIONS);
  const search = useMemo(() => actionSearch(client, filter), [client]);
  const asked = useLiveLoad((call) => search(wanted, call), [wanted]);
  const actions = useLastFound(asked);
  useEffect(() => onActors(actions.found?.value.items.map(({ actor }) => actor) ?? []), [actions.found]);
  const clock = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short', timeZone });

  function listOf({ items, hasMore }: { items: StaffAction[]; hasMore: boolean }) {
    if (items.length === 0) return <p class="hint">{nothingFound(filter)}</p>;
    return (
      <>
        <ol class="staff-actions">
          {items.map((action) => (
            <li key={`${action.stream} ${action.version}`}>
              <ActionSentence action={action} />
              <bdi class="actor">{action.actor}</bdi>
              <time dateTime={action.at}>{clock.format(new Date(action.at))}</time>
            </li>
          ))}
        </ol>
        <div class="row spread">
          <p class="hint">Newest first. Times are the house's ({timeZone}).</p>
          {hasMore && (
            <button type="button" aria-disabled={!asked.found} onClick={() => setWanted(items.length + PAGE_ACTIONS)}>
              Older actions
            </button>
          )}
        </div>
      </>
    );
  }
  return <Loaded from={actions}>{listOf}</Loaded>;
}

function nothingFound({ type, actor }: ActionFilter): string {
  if (actor) return 'Nothing found. Give the whole name of the account.';
  return type ? 'Nothing of this type yet.' : 'Nothing yet. Grants, hand-overs, restocks and new rules will show here.';
}
