// The command line's program as one function, compiled once. Each call has its own modules and its own `process`.
import { EventEmitter } from 'node:events';
import { createRequire } from 'node:module';
import { PassThrough, Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const PROGRAM = new URL('../../clients/cli/program.ts', import.meta.url);
const require = createRequire(PROGRAM);

async function compile() {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(PROGRAM)],
    bundle: true,
    write: false,
    platform: 'node',
    format: 'cjs',
    define: { 'import.meta.url': JSON.stringify(PROGRAM.href) },
    // Only commands that get a process of their own load these.
    external: ['*/backups.ts', '*/serving.ts', '@photostructure/sqlite'],
  });
  return new Function('module', 'require', 'process', `'use strict';${outputFiles[0].text}`);
}

let compiled;

export async function runInThisProcess(args, env, input) {
  compiled ??= compile();
  const { pid, platform, versions, kill, nextTick } = process;
  const own = Object.assign(new EventEmitter(), {
    ...{ pid, platform, versions, kill, nextTick, env },
    argv: [process.execPath, 'reel-ledger', ...args],
    stdin: Readable.from([Buffer.from(input)], { objectMode: false }),
    stdout: new PassThrough(),
    stderr: new PassThrough(),
    exitCode: 0,
    exit(code) {
      throw new Error(`"${args.join(' ')}" called process.exit(${code}).`);
    },
  });
  // As bytes, since a decoder of text would drop a byte-order mark.
  const [stdout, stderr] = [own.stdout, own.stderr].map(async (stream) => String(await buffer(stream)));

  const module = { exports: {} };
  (await compiled)(module, (name) => (name === 'node:process' ? own : require(name)), own);
  await module.exports.run();
  own.emit('exit');
  own.stdout.end();
  own.stderr.end();
  return { code: own.exitCode, stdout: await stdout, stderr: await stderr };
}
