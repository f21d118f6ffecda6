/** A combo box that asks the house for the names that start with what is typed, so the roster's size does not matter. */
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { RosterEntry } from '../../../api/answers.ts';
import { useHouse } from '../house/house.ts';
import { Outcome, useAction } from '../parts/action.tsx';
import { useLoad } from '../parts/loading.tsx';
import { filledPage } from '../parts/pages.tsx';

const MOST_OPTIONS = 30;

export function PlayerPicker() {
  const house = useHouse();
  const id = useId();
  const action = useAction();
  /** Null while the list is closed. */
  const [typed, setTyped] = useState<string | null>(null);
  const [active, setActive] = useState(0);
  const list = useRef<HTMLDivElement>(null);

  const search = (prefix: string) =>
    filledPage((cursor) => house.client.listPlayers({ prefix, cursor, limit: MOST_OPTIONS }));
  const { found, problem } = useLoad(async () => (typed === null ? null : search(typed)), [typed ?? false]);
  const options = found?.value?.items ?? [];
  useLayoutEffect(() => void list.current?.children[active]?.scrollIntoView({ block: 'nearest' }), [active]);

  function open(prefix: string): void {
    setTyped(prefix);
    setActive(0);
  }
  const pick = (listed: RosterEntry | undefined) =>
    action.run(async () => {
      // Enter can come before the list does.
      const entry = listed ?? (typed ? (await search(typed)).items[0] : undefined);
      if (entry) house.choose(await house.client.getPlayer({ id: entry.id }));
      if (entry) setTyped(null);
      return undefined;
    });

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && typed === null) open('');
    else if (step) setActive((active + step + options.length) % Math.max(options.length, 1));
    else if (event.key === 'Enter' && typed !== null) void pick(options[active]);
    else if (event.key === 'Escape' && typed !== null) setTyped(null);
    else return;
    event.preventDefault();
  }

  const hasMore = found?.value?.nextCursor ? 'There are more. Type to narrow the list.' : '';
  const note = problem ?? (found ? (options.length === 0 ? 'No name starts like that.' : hasMore) : 'Looking…');
  return (
    <div class="field picker">
      <label for={id}>Player</label>
      <input
        id={id}
        type="text"
        role="combobox"
        autocomplete="off"
        maxLength={80}
        placeholder="Type or choose a name"
        aria-autocomplete="list"
        aria-expanded={options.length > 0}
        aria-controls={`${id}-list`}
        aria-activedescendant={options[active] && `${id}-${active}`}
        value={typed ?? house.player?.name ?? ''}
        onFocus={(event) => event.currentTarget.select()}
        onClick={() => typed === null && open('')}
        onInput={(event) => open(event.currentTarget.value)}
        onBlur={() => setTyped(null)}
        onKeyDown={onKeyDown}
      />
      <div class="popup" hidden={typed === null}>
        <div
          ref={list}
          id={`${id}-list`}
          role="listbox"
          aria-label="Roster"
          tabIndex={-1}
          hidden={options.length === 0}
          onMouseDown={(event) => event.preventDefault()}
        >
          {options.map((entry, index) => (
            // biome-ignore lint/a11y/useKeyWithClickEvents: the keys are handled in the input, which keeps the focus
            <div
              key={entry.id}
              id={`${id}-${index}`}
              role="option"
              tabIndex={-1}
              aria-selected={index === active}
              onClick={() => pick(entry)}
            >
              <bdi>{entry.name}</bdi> {entry.kind === 'account' && <span class="tag">account</span>}
            </div>
          ))}
        </div>
        <p class="hint" role="status">
          {typed !== null && note}
        </p>
      </div>
      <Outcome of={action} />
    </div>
  );
}
