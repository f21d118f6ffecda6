/** The journal and all that subscribes to it. The subscriber runs this for new commits, and reconciling for old ones. */
import type { AnyEvent } from '../../domain/events.ts';
import { DEFAULT_HOUSE, type HouseDefinition } from '../../domain/house.ts';
import { houseTimeZone } from '../../domain/rules/document.ts';
import type { View } from '../../domain/views/view.ts';
import { Bookkeeper } from '../booth/bookkeeper.ts';
import { DerivedTable } from '../core/derived-table.ts';
import { Journal } from '../core/journal/journal.ts';
import { JournalWriter } from '../core/journal/journal-writer.ts';
import { saveJournaledVersions } from '../core/journal/journaled-versions.ts';
import { RowCache } from '../core/journal/row-cache.ts';
import { StoredView } from '../core/journal/stored-view.ts';
import { type SubscriptionStep, Subscriptions } from '../core/journal/subscriptions.ts';
import { LogTable } from '../core/log-table.ts';
import type { Runtime } from '../core/runtime.ts';
import type { Storage } from '../store/tables.ts';
import { RuleBook } from './rule-book.ts';

export interface ProjectionSettings {
  storage: Pick<Storage, 'log' | 'derived'>;
  runtime: Runtime;
  /** Its games and views. By default, the built-in ones. */
  definition?: HouseDefinition | undefined;
  /** The most that subscriptions read from the log. By default there is no limit. */
  commitsPerSecond?: number | undefined;
}

export interface OpenViews {
  all: StoredView<unknown, AnyEvent>[];
  of<Row>(view: View<Row>): StoredView<Row, AnyEvent>;
}

/** By view: how often a manager has had it folded again. */
const GENERATIONS = 'view-generations';

const MAX_USUAL_LAG_MS = 60_000;

/** The parts of the house that need neither the roster nor the secret. The subscriber has no others. */
export function openProjections(settings: ProjectionSettings, sharedRules?: RuleBook) {
  const { storage, runtime, definition = DEFAULT_HOUSE, commitsPerSecond } = settings;
  const [log, derived] = [new LogTable(storage.log), new DerivedTable(storage.derived)];
  const [rules, bookkeeper] = [sharedRules ?? new RuleBook(log, runtime), new Bookkeeper(log, derived, runtime)];
  const [journal, rows] = [new Journal(derived), new RowCache()];
  const subscriptions = new Subscriptions<AnyEvent>(derived, journal, log, runtime, { commitsPerSecond });

  /** In the time zone of the newest rules. */
  async function views(): Promise<OpenViews> {
    const timeZone = houseTimeZone((await rules.readNewest()).rules);
    const generations = new Map((await derived.all(GENERATIONS)).map(({ id, version }) => [id, version]));
    function of<Row>(view: View<Row>) {
      const context = { timeZone: view.usesTimeZone ? timeZone : 'UTC' };
      return new StoredView(derived, rows, view, context, generations.get(view.name) ?? 0);
    }
    return { all: definition.views.map(of), of };
  }

  const projections = {
    journal,
    writer: new JournalWriter(log, derived, journal, runtime),
    subscriptions,
    views,
    /** Whether any of these trails the journal by more than play explains, as while it is folded again from the start. */
    async isIncomplete(some: { name: string }[]): Promise<boolean> {
      const positions = await subscriptions.positionsOf(some.map(({ name }) => name));
      const waiting = await journal.entryAt(Math.min(...positions.map(({ length }) => length)));
      return waiting !== null && runtime.nowMs() - Date.parse(waiting.at) > MAX_USUAL_LAG_MS;
    },
    /** Leaves this generation of a view behind. Doing so twice is the same as once. */
    startAgain: ({ name }: View, generation: number) =>
      derived.putIfNewer(GENERATIONS, { id: name, version: generation + 1, value: null }),
    /** Moves the prize book and every view on. */
    stepSubscriptions: async (signal?: AbortSignal): Promise<SubscriptionStep> =>
      subscriptions.step([bookkeeper, ...(await views()).all], signal),
    saveJournaledVersions: () => saveJournaledVersions(derived, journal),
  };
  return { bookkeeper, projections };
}
