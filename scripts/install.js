// Installs from the lockfile unless that was already done, so that a fresh clone needs nothing but Node.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

const stampPath = 'node_modules/.installed-from';
const wanted = createHash('sha256').update(readFileSync('package-lock.json')).digest('hex');

if (!existsSync(stampPath) || readFileSync(stampPath, 'utf8') !== wanted) {
  console.error('Installing dependencies from package-lock.json...');
  // No dependency needs its install script: the native parts come prebuilt.
  const command = 'npm ci --include=dev --ignore-scripts --no-audit --no-fund';
  const { status } = spawnSync(command, { shell: true, stdio: ['ignore', process.stderr, process.stderr] });
  if (status !== 0) process.exit(status ?? 1);
  writeFileSync(stampPath, wanted);
}
