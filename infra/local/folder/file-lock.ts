import { DatabaseSync } from '@photostructure/sqlite';
import { codeOf } from '../sqlite/connect.ts';

/**
 * Takes the system's lock on an empty file, and gives what releases it, or null if another holds it. The lock ends with
 * the process, however that ends. Node has no call for this, but SQLite takes one on any file that it means to write.
 */
export function lockFile(path: string): (() => void) | null {
  const db = new DatabaseSync(path);
  try {
    db.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    return () => db.isOpen && db.close();
  } catch (error) {
    db.close();
    if (codeOf(error) === 'SQLITE_BUSY') return null;
    // On a disk that is mounted read-only, there is no writer to keep out.
    if (codeOf(error) === 'SQLITE_READONLY') return () => {};
    throw error;
  }
}
