/** The journal and all that follows it. The projector runs this for new commits, and reconciling for old ones. */

import { Bookkeeper } from '../house/bookkeeper.ts';
import { RuleBook } from '../house/rule-book.ts';
import type { Runtime } from '../runtime.ts';
import { DerivedTable } from '../store/derived-table.ts';
import { LogTable } from '../store/log-table.ts';
import type { Storage } from '../store/storage.ts';
import { CommitLoader } from './commit-loader.ts';
import { type FollowerStep, Followers } from './followers.ts';
import { Journal } from './journal.ts';
import { JournalWriter } from './journal-writer.ts';
import { type OpenViews, ViewStore } from './view-store.ts';

export interface ProjectionSettings {
  storage: Pick<Storage, 'log' | 'derived'>;
  runtime: Runtime;
}

/** The parts of the house that need neither the roster nor the secret. The projector has no others. */
export function openProjections({ storage, runtime }: ProjectionSettings) {
  const [log, derived] = [new LogTable(storage.log), new DerivedTable(storage.derived)];
  const [rules, bookkeeper] = [new RuleBook(log, runtime), new Bookkeeper(log, derived, runtime)];
  return { log, derived, rules, bookkeeper, projections: new Projections(log, derived, rules, bookkeeper, runtime) };
}

export class Projections {
  readonly journal: Journal;
  readonly writer: JournalWriter;
  readonly loader: CommitLoader;
  readonly followers: Followers;
  readonly viewStore: ViewStore;

  constructor(
    log: LogTable,
    derived: DerivedTable,
    private readonly rules: RuleBook,
    private readonly bookkeeper: Bookkeeper,
    runtime: Runtime,
  ) {
    this.journal = new Journal(derived);
    this.writer = new JournalWriter(log, derived, this.journal, runtime);
    this.loader = new CommitLoader(log);
    this.followers = new Followers(derived, this.journal, this.loader, runtime);
    this.viewStore = new ViewStore(derived);
  }

  /** In the time zone of the newest rules. */
  async views(): Promise<OpenViews> {
    const { rules } = await this.rules.readNewest();
    return this.viewStore.open({ timeZone: rules.prize.timeZone });
  }

  /** Moves the prize book and every view on. */
  async followerStep(signal?: AbortSignal): Promise<FollowerStep> {
    return this.followers.step([this.bookkeeper, ...(await this.views()).all], signal);
  }
}
