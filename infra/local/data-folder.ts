/** What a local house keeps on disk beside its tables. */
import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, open, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { StartError } from './start-error.ts';

const newKey = () => randomBytes(32).toString('hex');

export class DataFolder {
  readonly path: string;
  readonly databasePath: string;
  readonly secretPath: string;
  private readonly runningPath: string;

  constructor(path: string) {
    this.path = resolve(path);
    this.databasePath = join(this.path, 'dynamodb');
    this.secretPath = join(this.path, 'house-secret.json');
    this.runningPath = join(this.path, 'running');
  }

  create(): Promise<unknown> {
    return this.explained(mkdir(this.path, { recursive: true, mode: 0o700 }));
  }

  /** Only ever for a new database: a new secret beside old players would hide that theirs is lost. */
  async createSecret(): Promise<void> {
    if (!existsSync(this.secretPath))
      await this.writePrivately(this.secretPath, `${JSON.stringify({ current: newKey() })}\n`);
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

  /** True if the last run never reached `markStopped`. */
  async markRunning(): Promise<boolean> {
    const wasRunning = existsSync(this.runningPath);
    await this.explained(writeFile(this.runningPath, ''));
    return wasRunning;
  }

  markStopped(): Promise<void> {
    return rm(this.runningPath, { force: true });
  }

  /** Whole or not at all, and readable by the owner alone. */
  private writePrivately(path: string, text: string): Promise<void> {
    const write = async () => {
      const file = await open(`${path}.new`, 'w', 0o600);
      try {
        await file.writeFile(text);
        await file.sync();
      } finally {
        await file.close();
      }
      await rename(`${path}.new`, path);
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
