/** A command from its start to its end, with its time and its peak memory. */
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { scratchFile, startNode } from './children.ts';

/** It must succeed. What it prints, if anything, is JSON. */
export async function runProcess(file: string, args: string[]) {
  const env = { PEAK_FILE: scratchFile('peak') };
  const flags = ['--import', pathToFileURL(scratchFile('memory-probe.mjs')).href];
  const startedMs = performance.now();
  const child = startNode(file, args, { flags, env, stdout: 'pipe', stderr: 'pipe' });
  const [output, errors, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
  const ms = performance.now() - startedMs;
  if (code !== 0) throw new Error(`${file} ended with ${code}: ${output.slice(0, 1000)}${errors.slice(-1000)}`);
  return { ms, output: output && JSON.parse(output), peakMb: Number(await readFile(env.PEAK_FILE, 'utf8')) / 2 ** 20 };
}
