/** The files of a local house. */
import { randomBytes } from 'node:crypto';
import { existsSync, rmSync } from 'node:fs';
import { cp, mkdir, open, readFile, rename, rm } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { isNoteOrigin, originFrom } from '../../../functions/house/keyring.ts';
import { removeSqlite } from '../sqlite/open-sqlite.ts';
import { StartError } from '../start-error.ts';
import { lockFile } from './file-lock.ts';

const newKey = () => randomBytes(32).toString('hex');

export class DataFolder {
  readonly path: string;
  readonly databasePath: string;
  /** A database that is still being made. */
  readonly draftPath: string;
  readonly lockPath: string;
  readonly secretPath: string;
  readonly originPath: string;
  readonly checkpointsPath: string;
  readonly lostCheckpointsPath: string;
  /** Only if the tables are in a DynamoDB server: what their names start with. */
  readonly tablePrefixPath: string;
  /** A folder of format 1 or 2 has its tables here, and has the file `running` unless it was stopped cleanly. */
  readonly levelDbPath: string;
  readonly runningPath: string;
  /** Where those tables wait to be deleted, once SQLite has them. */
  readonly retiredPath: string;
  private readonly newHousePath: string;
  private readonly restoringPath: string;
  private readonly lossPath: string;

  constructor(path: string) {
    this.path = resolve(path);
    this.databasePath = join(this.path, 'house.sqlite');
    this.draftPath = join(this.path, 'draft.sqlite');
    this.lockPath = join(this.path, 'lock');
    this.secretPath = join(this.path, 'house-secret.json');
    this.originPath = join(this.path, 'origin');
    this.checkpointsPath = join(this.path, 'checkpoints');
    this.lostCheckpointsPath = join(this.path, 'lost-checkpoints');
    this.tablePrefixPath = join(this.path, 'dynamodb-tables');
    this.levelDbPath = join(this.path, 'dynamodb');
    this.runningPath = join(this.path, 'running');
    this.retiredPath = join(this.path, 'dynamodb-moved');
    this.newHousePath = join(this.path, 'new-house');
    this.restoringPath = join(this.path, 'restoring');
    this.lossPath = join(this.path, 'wound-back');
  }

  /** Makes the folder if there is none, and keeps every other server and restore out. `undo` leaves no trace. */
  async lock(): Promise<{ release(): void; undo(): void }> {
    const firstMade = await this.explained(mkdir(this.path, { recursive: true, mode: 0o700 }));
    if (firstMade) await syncFolder(dirname(firstMade));
    const wasThere = existsSync(this.lockPath);
    const release = await this.explained(Promise.resolve(this.lockPath).then(lockFile));
    if (!release) {
      throw new StartError(
        `${this.path} is in use by another reel-ledger. Stop that one, or choose another with --data.`,
      );
    }
    const undo = () => {
      release();
      if (!wasThere) rmSync(this.lockPath, { force: true });
    };
    return { release, undo };
  }

  /** True once a first start has finished, even if the database has been lost since. */
  hasHouse(): boolean {
    return existsSync(this.secretPath) && !this.isNewHouse();
  }

  async adoptDraft(): Promise<void> {
    // Files that an earlier database left must not be taken for this one's.
    removeSqlite(this.databasePath);
    await this.explained(rename(this.draftPath, this.databasePath));
    removeSqlite(this.draftPath);
    await syncFolder(this.path);
  }

  /** Copies files to a new folder beside this one, and gives its path. Inside, they would keep what is later erased. */
  async copyOut(files: string[], name: string): Promise<string> {
    const copy = `${this.path}-${name}`;
    try {
      await mkdir(copy, { recursive: true, mode: 0o700 });
      for (const file of files) await cp(file, join(copy, basename(file)), { recursive: true });
      return copy;
    } catch (cause) {
      throw new StartError(
        `Damaged files must be kept beside the data folder, but ${copy} cannot be written: ${(cause as Error).message}. Copy the data folder to a place that has room and can be written, and start there.`,
        { cause },
      );
    }
  }

  /** Only ever for a new database: a new secret beside old players would hide that theirs is lost. */
  async beginNewHouse(): Promise<void> {
    await this.writePrivately(this.newHousePath, '');
    if (!existsSync(this.secretPath))
      await this.writePrivately(this.secretPath, `${JSON.stringify({ current: newKey() })}\n`);
  }

  /** True from `beginNewHouse` until `finishNewHouse`, however many starts that takes. */
  isNewHouse(): boolean {
    return existsSync(this.newHousePath);
  }

  async finishNewHouse(): Promise<void> {
    await this.explained(rm(this.newHousePath));
    await syncFolder(this.path);
  }

  /** Throws away the house that is here, which must be an empty one or the rest of an interrupted restore. */
  async beginRestore({ secret, origin }: { secret: string; origin: string | null }): Promise<void> {
    await this.writePrivately(this.restoringPath, '');
    removeSqlite(this.databasePath);
    const paths = [this.levelDbPath, this.runningPath, this.checkpointsPath, this.originPath, this.newHousePath];
    for (const path of paths) await this.explained(rm(path, { recursive: true, force: true }));
    await this.writePrivately(this.secretPath, secret);
    if (origin) await this.writePrivately(this.originPath, `${origin}\n`);
  }

  /** True from `beginRestore` until `finishRestore`. */
  isBeingRestored(): boolean {
    return existsSync(this.restoringPath);
  }

  async finishRestore(): Promise<void> {
    await this.explained(rm(this.restoringPath));
    await syncFolder(this.path);
  }

  /** Before the house is wound back, so that no later start can miss it. */
  beginLoss(): Promise<void> {
    return this.writePrivately(this.lossPath, newKey());
  }

  /** From `beginLoss` until `finishLoss`, an id for that loss. */
  async unfinishedLoss(): Promise<string | null> {
    return existsSync(this.lossPath) ? readFile(this.lossPath, 'utf8') : null;
  }

  async finishLoss(): Promise<void> {
    await this.explained(rm(this.lossPath));
    await syncFolder(this.path);
  }

  readSecret(): Promise<string> {
    return readFile(this.secretPath, 'utf8');
  }

  /** Kept, so that a token outlives a restart. Losing it costs nothing but new tokens. */
  async tokenKey(): Promise<string> {
    const path = join(this.path, 'token-key');
    const kept = await readFile(path, 'utf8').catch(() => '');
    if (kept) return kept;
    const key = newKey();
    await this.writePrivately(path, key);
    return key;
  }

  /**
   * The name that the house signs under. It must never change, so it goes wherever the house goes: into a backup, and
   * on AWS into the house secret, as its `origin`.
   */
  async origin(): Promise<string> {
    if (!existsSync(this.originPath)) await this.writePrivately(this.originPath, `${originFrom(newKey())}\n`);
    const origin = (await readFile(this.originPath, 'utf8')).trim();
    if (isNoteOrigin(origin)) return origin;
    throw new StartError(`${this.originPath} is damaged. Put the first line of any of the house's checkpoints in it.`);
  }

  /** A checkpoint that is there already stays as it is. */
  async keepCheckpoint(name: string, note: string): Promise<void> {
    await this.explained(mkdir(this.checkpointsPath, { recursive: true }));
    const path = join(this.checkpointsPath, name);
    if (!existsSync(path)) await this.writePrivately(path, note, join(this.path, 'checkpoint.new'));
  }

  /** Whole or not at all, synced, and readable by the owner alone. */
  writePrivately(path: string, text: string, draft = `${path}.new`): Promise<void> {
    const write = async () => {
      const file = await open(draft, 'w', 0o600);
      try {
        await file.writeFile(text);
        await file.sync();
      } finally {
        await file.close();
      }
      await rename(draft, path);
      await syncFolder(dirname(path));
    };
    return this.explained(write());
  }

  private explained<Value>(work: Promise<Value>): Promise<Value> {
    return work.catch((cause: NodeJS.ErrnoException) => {
      const why = cause.code === 'EEXIST' ? 'it is a file, not a folder' : cause.message;
      throw new StartError(`The data folder ${this.path} cannot be written: ${why}.`, { cause });
    });
  }
}

/** Makes the names in a folder outlast a power cut. Windows and some network file systems cannot, and are let off. */
export async function syncFolder(path: string): Promise<void> {
  const folder = await open(path, 'r').catch(() => null);
  await folder?.sync().catch(() => {});
  await folder?.close();
}
