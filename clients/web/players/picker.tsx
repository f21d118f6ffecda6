/** A combo box that has the house search for what is typed, so the roster's size does not matter. */
import { useEffect, useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { RosterEntry } from '../../../api/answers/shapes.ts';
import type { CallOptions } from '../../../api/client/methods.ts';
import { useHouse } from '../house/house.ts';
import { type NamedPlayer, named } from '../house/profile.ts';
import { Outcome, useAction } from '../parts/action.tsx';
import { useLoad } from '../parts/loading.tsx';
import { exactMatches, findPlayers, PAGE_NAMES } from './find-players.ts';
import { PlayerName, refAndNameOf } from './player-name.tsx';

type Option = RosterEntry & { isRemoved: boolean };

/** No option is marked until an arrow key marks one. */
const NONE = -1;

/** `withRemoved` also finds removed players, who keep their history and their prizes. */
export function PlayerPicker({ withRemoved = false }: { withRemoved?: boolean }) {
  const house = useHouse();
  const id = useId();
  const [typed, setTyped] = useState('');
  const action = useAction([typed]);
  const input = useRef<HTMLInputElement>(null);
  const [isOpen, setOpen] = useState(false);
  const [active, setActive] = useState(NONE);
  const list = useRef<HTMLDivElement>(null);
  /** Who was chosen before the typing began. Escape brings them back. */
  const replaced = useRef<NamedPlayer | null>(null);

  async function search(call: CallOptions): Promise<{ options: Option[]; hasMore: boolean }> {
    const lists = withRemoved && typed.trim() ? [false, true] : [false];
    const pages = await Promise.all(
      lists.map((isRemoved) => findPlayers(house.client, { text: typed, isRemoved }, call)),
    );
    return {
      options: pages.flatMap(({ items }, index) =>
        items.slice(0, PAGE_NAMES).map((entry) => ({ ...entry, isRemoved: index === 1 })),
      ),
      hasMore: pages.some(({ items, nextCursor }) => nextCursor || items.length > PAGE_NAMES),
    };
  }
  const { found, problem, reload } = useLoad(async (call) => (isOpen ? search(call) : null), [isOpen, typed]);
  const options = found?.value?.options.map(house.unlessErased) ?? [];
  useEffect(() => {
    setActive(NONE);
    if (found?.value) reload();
  }, [house.unlessErased]);
  useLayoutEffect(() => void list.current?.children[active]?.scrollIntoView({ block: 'nearest' }), [active]);
  useLayoutEffect(() => {
    if (house.player) setTyped('');
  }, [house.player?.id]);
  // Whatever the box holds after a scan is selected, so that the next scan takes its place.
  useLayoutEffect(() => {
    if (house.player && document.activeElement === input.current) input.current?.select();
  }, [house.player?.name]);

  function open(marked = NONE): void {
    setOpen(true);
    setActive(marked);
  }
  /** Nobody stays chosen while the box shows another name, or the next press would act for the wrong player. */
  function onInput(text: string): void {
    replaced.current = house.player ?? replaced.current;
    house.choose(null);
    setTyped(text);
    open();
  }
  function close(chosen: NamedPlayer | null): void {
    if (chosen) house.choose(chosen, chosen.profile);
    replaced.current = null;
    setTyped('');
    setOpen(false);
  }
  /** A badge scanner presses Enter by itself, so Enter must never take someone who is merely like what was typed. */
  async function onlyExactMatch(): Promise<RosterEntry | undefined> {
    let matches = await exactMatches(house.client, typed);
    // A removed player's badge may have been given to someone else.
    if (matches.length === 0 && withRemoved) matches = await exactMatches(house.client, typed, true);
    if (input.current?.value !== typed) return undefined;
    if (matches.length === 1) return matches[0];
    input.current.select();
    open();
    if (matches.length > 1) throw new Error('Several players have that name or reference. Pick one from the list.');
    throw new Error('Nobody has exactly that name or reference. Pick a player from the list, or add a new one.');
  }
  const pick = (listed: Option | undefined) =>
    action.run(async () => {
      const option = listed ?? (typed.trim() ? await onlyExactMatch() : undefined);
      if (option) close(named(await house.client.getPlayer({ id: option.id }), option.profile));
    });

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && !isOpen) open(0);
    else if (step) setActive((Math.max(active + step, NONE) + options.length) % Math.max(options.length, 1));
    else if (event.key === 'Enter' && (isOpen || typed)) void pick(options[active]);
    else if (event.key === 'Escape' && isOpen) close(house.player ?? replaced.current);
    else return;
    event.preventDefault();
  }

  const hasMore = found?.value?.hasMore ? 'There are more. Type to narrow the list.' : '';
  const note =
    problem ??
    action.problem ??
    (found ? (options.length === 0 ? 'Nobody has a name like that.' : hasMore) : 'Looking…');
  return (
    <div class="field picker">
      <label for={id}>Player</label>
      <input
        ref={input}
        id={id}
        type="text"
        role="combobox"
        autocomplete="off"
        maxLength={80}
        placeholder={house.games.rules.privateNames ? 'Type a name or a reference' : 'Type or choose a name'}
        aria-autocomplete="list"
        aria-expanded={options.length > 0}
        aria-controls={`${id}-list`}
        aria-activedescendant={options[active] && `${id}-${active}`}
        value={house.player?.name ?? typed}
        onFocus={(event) => event.currentTarget.select()}
        onClick={() => isOpen || open()}
        onInput={(event) => onInput(event.currentTarget.value)}
        onBlur={() => setOpen(false)}
        onKeyDown={onKeyDown}
      />
      <div class="popup" hidden={!isOpen}>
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
              <PlayerName name={entry.name} profile={entry.profile} />{' '}
              {entry.kind === 'account' && <span class="tag">account</span>}{' '}
              {entry.isRemoved && <span class="tag">removed</span>}
            </div>
          ))}
        </div>
        <p class={action.problem ? 'wrong' : 'hint'} role="status">
          {isOpen && note}
        </p>
      </div>
      {house.player?.profile && (
        <small class="hint">
          <bdi>{refAndNameOf({ name: house.player.nameInHistory, profile: house.player.profile })}</bdi>
        </small>
      )}
      {typed && !isOpen && !house.player && (
        <small class="wrong">Nobody is chosen yet. Pick a name from the list.</small>
      )}
      {!isOpen && <Outcome of={action} />}
    </div>
  );
}
