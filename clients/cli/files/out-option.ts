/** `--out FILE` in place of the shell's `>`, which in Windows PowerShell garbles everything outside ASCII. */
import { extname } from 'node:path';
import type { Command } from 'commander';
import { divertStdout } from '../terminal.ts';
import { notBlank } from '../usage.ts';
import { isStandardOutput, writeWholeFile } from './whole-file.ts';

/** Saves what the command would have printed, once it has finished. If it throws, the file stays as it was. */
export function withOut(command: Command): Command {
  let printed: string[] | undefined;
  return command
    .option('--out <file>', 'save the result in this file, as UTF-8; - is standard output', notBlank)
    .hook('preAction', () => {
      const { out } = command.opts<{ out?: string }>();
      if (out === undefined || isStandardOutput(out)) return;
      chooseFormatByName(command, out);
      printed = divertStdout();
    })
    .hook('postAction', () => printed && writeWholeFile(command.getOptionValue('out'), printed));
}

/** `--out rules.json` means `--json`, and `--out day.csv` means `--csv`, unless a format was given. */
function chooseFormatByName(command: Command, path: string): void {
  const { json, csv } = command.opts();
  const format = extname(path).slice(1).toLowerCase();
  if (!json && !csv && ['json', 'csv'].includes(format)) command.setOptionValue(format, true);
}
