// Runs the command line: the built one in a process of its own, as a user does, or else the same program in this one.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { NODE_FLAGS } from '../../vitest.config.js';
import { runInThisProcess } from './cli-in-process.ts';
import { localCaller } from './house.ts';

const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

/** Makes the pipes pass for a terminal, which no portable call can open. */
const AS_TERMINAL = `process.stdin.isTTY = process.stdout.isTTY = true;
process.stdout.hasColors = (await import('node:tty')).WriteStream.prototype.hasColors;`;

/** Whether these lines appear depends on how busy the machine is, so a command's result leaves them out. */
const PROGRESS =
  /^(Importing|Exporting|Archiving|Revealing|Reconciling|Reading|Restoring|Moving): .*\n|^(Simulating|Walking|Measuring|Trying)\b.*\n/gm;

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

/** None of the developer's own settings. */
function environment(more) {
  const { PATH, SystemRoot, TMPDIR } = process.env;
  return {
    PATH,
    SystemRoot,
    TMPDIR,
    XDG_CONFIG_HOME: scratchFolder().path,
    TERM: 'xterm-256color',
    AWS_EC2_METADATA_DISABLED: 'true',
    ...more,
  };
}

const withoutProgress = (result) => ({ ...result, stderr: result.stderr.replace(PROGRESS, '') });

/** Starts a command in a process of its own, which is killed if it outlives the calling test. */
export function startCli(args, { env = {}, terminal = false } = {}) {
  const preload = terminal ? ['--import', `data:text/javascript,${encodeURIComponent(AS_TERMINAL)}`] : [];
  const child = spawn(process.execPath, [...NODE_FLAGS, ...preload, CLI, ...args], { env: environment(env) });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  // A command may end without reading all of its input.
  child.stdin.on('error', () => {});
  const ended = once(child, 'close').then(([code]) => withoutProgress({ code, ...output }));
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

/** Runs a command to its end in a process of its own, and gives `{ code, stdout, stderr }`. */
export function spawnCli(args, { input = '', ...options } = {}) {
  const { child, ended } = startCli(args, options);
  child.stdin.end(input);
  return ended;
}

/** These hold a port or a data folder's lock, load a module, or start threads. */
const NEEDS_A_PROCESS = ['serve', 'login', 'backup', 'restore', '--house', '--threads'];

/** Node and libraries may read any other variable, and would not see it in this process. */
const OUR_VARIABLES = /^(REEL_LEDGER_|XDG_CONFIG_HOME$)/;

/** The same, but in this process where it can be, since starting Node costs more than most commands do. */
export function runCli(args, { input = '', env = {}, terminal = false } = {}) {
  const needsProcess =
    terminal ||
    args.some((arg) => NEEDS_A_PROCESS.includes(arg)) ||
    Object.keys(env).some((name) => !OUR_VARIABLES.test(name));
  if (needsProcess) return spawnCli(args, { input, env, terminal });
  return runInThisProcess(args, environment(env), input).then(withoutProgress);
}

/** `serve` on a free port, once it has announced itself. It adds no samples, which take time. */
export const startServe = (dataDir, ...flags) => startServeWithSamples(dataDir, '--no-samples', ...flags);

export async function startServeWithSamples(dataDir, ...flags) {
  const running = startCli(['serve', '--port', '0', '--data', dataDir, ...flags]);
  const [, url] = await running.shows(/serving on (\S+)\n[\s\S]*Ctrl-C/);
  const as = (subject, ...roles) => localCaller(url, subject, roles);
  return { ...running, url, as };
}
