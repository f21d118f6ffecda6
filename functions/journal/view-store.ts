/**
 * Keeps the views' rows. A row's version is the number of journal entries that it has been folded through, stored in
 * the same item as its value. So each entry counts once, however often it is handled, with no transaction.
 */
import { VIEWS } from '../../domain/views/catalog.ts';
import { foldRow, type View, type ViewContext } from '../../domain/views/view.ts';
import type { DerivedRow, DerivedTable, IdRange } from '../store/derived-table.ts';
import type { ItemPage } from '../store/storage.ts';
import type { Follower, LoadedEntry } from './followers.ts';
import { RowMemory } from './row-memory.ts';

/** By view: how often a manager has had it folded again. */
const GENERATIONS = 'view-generations';

/** One fold of a view. Another version, time zone or generation has other rows, and starts from the first entry. */
export class StoredView<Row = unknown> implements Follower {
  readonly name: string;

  constructor(
    private readonly derived: DerivedTable,
    private readonly memory: RowMemory,
    readonly view: View<Row>,
    readonly context: ViewContext,
    readonly generation: number,
  ) {
    this.name = `view/${view.name}/${view.version}/${context.timeZone}/${generation}`;
  }

  getMany(ids: Iterable<string>): Promise<Map<string, DerivedRow<Row>>> {
    return this.derived.getMany(this.name, ids);
  }

  page(range: IdRange, limit: number): Promise<ItemPage<DerivedRow<Row>>> {
    return this.derived.page(this.name, range, limit);
  }

  all(range: IdRange): Promise<DerivedRow<Row>[]> {
    return this.derived.all(this.name, range);
  }

  async handle(entries: LoadedEntry[]): Promise<boolean> {
    const { view, context } = this;
    const touches = entries.flatMap(({ index, commits }) =>
      commits.flatMap((commit) => [...new Set(view.rowsOf(commit, context))].map((id) => ({ id, index, commit }))),
    );
    const known = this.memory.take<Row>(this.name, entries[0]?.index ?? 0);
    const stored = await this.getMany(touches.flatMap(({ id }) => (known.has(id) ? [] : id)));
    for (const { id } of touches) {
      const row = known.get(id);
      if (row) stored.set(id, row);
    }
    const version = (entries.at(-1)?.index ?? 0) + 1;

    const [changed, copies] = [new Map<string, DerivedRow<Row>>(), [] as DerivedRow<Row>[]];
    for (const { id, index, commit } of touches) {
      if (index < (stored.get(id)?.version ?? 0)) continue;
      const before = (changed.get(id) ?? stored.get(id))?.value;
      const [row, copy] = foldRow(view, [id, before], commit, context).map(([id, value]) => ({ id, version, value }));
      if (row) changed.set(id, row);
      if (copy) copies.push(copy);
    }
    // Copies first: once a row is stored, the commits that changed it are passed over.
    await this.derived.putAllIfNewer(this.name, copies);
    await this.derived.putAllIfNewer(this.name, [...changed.values()]);
    for (const { id } of touches) known.set(id, changed.get(id) ?? stored.get(id) ?? false);
    this.memory.keep(this.name, version, known);
    return true;
  }
}

export class ViewStore {
  private readonly memory = new RowMemory();

  constructor(private readonly derived: DerivedTable) {}

  /** Every view in the catalog, in one call. */
  async open(context: ViewContext): Promise<OpenViews> {
    const generations = new Map((await this.derived.all(GENERATIONS)).map(({ id, version }) => [id, version]));
    const stored = <Row>(view: View<Row>) =>
      new StoredView(
        this.derived,
        this.memory,
        view,
        view.usesTimeZone ? context : { timeZone: 'UTC' },
        generations.get(view.name) ?? 0,
      );
    return { all: VIEWS.map(stored), of: stored };
  }

  /** Leaves this generation behind. Doing so twice is the same as once. */
  async startAgain(view: View, generation: number): Promise<void> {
    await this.derived.putIfNewer(GENERATIONS, { id: view.name, version: generation + 1, value: null });
  }
}

export interface OpenViews {
  all: StoredView[];
  of<Row>(view: View<Row>): StoredView<Row>;
}
