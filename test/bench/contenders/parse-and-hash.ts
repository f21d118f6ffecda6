import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';

/** The least that any verifier must do: one reading, one parse and one native SHA-256 a line. */
export async function parseAndHash(path: string): Promise<number> {
  let [count, rest] = [0, ''];
  for await (const text of createReadStream(path, 'utf8')) {
    const lines = (rest + text).split('\n');
    rest = lines.pop();
    for (const line of lines) {
      JSON.parse(line);
      createHash('sha256').update(line).digest('hex');
    }
    count += lines.length;
  }
  return count;
}
