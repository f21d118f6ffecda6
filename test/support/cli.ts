// Runs the built command line as a user does: in a process of its own.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { NODE_FLAGS } from '../../vitest.config.js';
import { localCaller } from './house.ts';

const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

/** Makes the pipes pass for a terminal, which no portable call can open. */
const AS_TERMINAL = `process.stdin.isTTY = process.stdout.isTTY = true;
process.stdout.hasColors = (await import('node:tty')).WriteStream.prototype.hasColors;`;

/** Whether these lines appear depends on how busy the machine is, so a command's result leaves them out. */
const PROGRESS = /^(Importing|Exporting|Revealing|Reconciling|Reading|Restoring|Moving): .*\n/gm;

/** A folder that is removed when the calling test ends. `file` gives a path in it, and fills it if asked. */
export function scratchFolder() {
  const path = mkdtempSync(join(tmpdir(), 'reel-ledger-test-'));
  onTestFinished(() => rmSync(path, { recursive: true, force: true }));
  function file(name, content = undefined) {
    if (content !== undefined) writeFileSync(join(path, name), content);
    return join(path, name);
  }
  return { path, file };
}

/** Starts a command, with none of the developer's own settings. It is killed if it outlives the calling test. */
export function startCli(args, { env = {}, terminal = false } = {}) {
  const { PATH, SystemRoot, TMPDIR } = process.env;
  const preload = terminal ? ['--import', `data:text/javascript,${encodeURIComponent(AS_TERMINAL)}`] : [];
  const child = spawn(process.execPath, [...NODE_FLAGS, ...preload, CLI, ...args], {
    env: {
      PATH,
      SystemRoot,
      TMPDIR,
      XDG_CONFIG_HOME: scratchFolder().path,
      TERM: 'xterm-256color',
      AWS_EC2_METADATA_DISABLED: 'true',
      ...env,
    },
  });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  // A command may end without reading all of its input.
  child.stdin.on('error', () => {});
  const ended = once(child, 'close').then(([code]) => ({
    code,
    ...output,
    stderr: output.stderr.replace(PROGRESS, ''),
  }));
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await ended;
  });

  /** The match, as soon as the output has one. */
  const shows = (pattern, name = 'stdout') =>
    new Promise((resolve, reject) => {
      const look = () => pattern.test(output[name]) && resolve(pattern.exec(output[name]));
      child[name].on('data', look);
      look();
      ended.then(() => reject(new Error(`It ended without showing ${pattern}:\n${output.stdout}${output.stderr}`)));
    });

  function stop(signal = 'SIGINT') {
    child.kill(signal);
    return ended;
  }
  return { child, ended, shows, stop };
}

/** Runs a command to its end, and gives `{ code, stdout, stderr }`. */
export function runCli(args, { input = '', ...options } = {}) {
  const { child, ended } = startCli(args, options);
  child.stdin.end(input);
  return ended;
}

/** `serve` on a free port, once it has announced itself. */
export async function startServe(dataDir, ...flags) {
  const running = startCli(['serve', '--port', '0', '--data', dataDir, ...flags]);
  const [, url] = await running.shows(/serving on (\S+)\n[\s\S]*Ctrl-C/);
  const as = (subject, ...roles) => localCaller(url, subject, roles);
  return { ...running, url, as };
}
