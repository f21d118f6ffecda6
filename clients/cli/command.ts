/** Commander's `Command`, with the settings that all of ours have and the options that several share. */
import { extname } from 'node:path';
import { Command, Option } from 'commander';
import { DEFAULT_ACCOUNT, DEFAULT_URL, originOf } from './connection.ts';
import { isStandardOutput, writeWholeFile } from './files/whole-file.ts';
import { divertStdout, escapeControls } from './terminal.ts';
import { notBlank, repeatable, wholeNumberFrom } from './usage.ts';

export class CliCommand extends Command {
  constructor(name: string) {
    super(name);
    this.showHelpAfterError('Add --help to see how it is used.')
      .configureOutput({ outputError: (text, write) => write(text.split('\n').map(escapeControls).join('\n')) })
      .exitOverride();
  }

  /** `option()` refuses a blank value, unless it is given a parser of its own. */
  override createOption(flags: string, description?: string): Option {
    const option = new Option(flags, description);
    return option.required ? option.argParser(notBlank) : option;
  }

  examples(...commandLines: string[]): this {
    return this.addHelpText('after', `\nExamples:\n${commandLines.map((line) => `  reel-ledger ${line}`).join('\n')}`);
  }

  /** Refuses the option that was declared last together with this other one. */
  notWith(other: string): this {
    this.options.at(-1)?.conflicts(other);
    return this;
  }

  withJson(description = 'print the result as JSON'): this {
    return this.option('--json', description);
  }

  withUrl(): this {
    const url = new Option('--url <origin>', "the house's address");
    return this.addOption(url.env('REEL_LEDGER_URL').default(DEFAULT_URL).argParser(originOf));
  }

  withAccount(description: string): this {
    return this.option('--as <account>', `${description} (default: "${DEFAULT_ACCOUNT}")`);
  }

  withConnection(): this {
    const help =
      'an access token; without one, it signs in to a local house by itself, and to a deployed one with the session from "login"';
    return this.optionsGroup('Connection:')
      .withUrl()
      .addOption(new Option('--token <token>', help).env('REEL_LEDGER_TOKEN'))
      .withAccount('on a local house, act as this account, with the role manager')
      .optionsGroup('Options:');
  }

  withHouse(): this {
    return this.option('--house <file>', "run this module, which defines the house's own games and views");
  }

  withThreads(purpose = 'for simulating a slot'): this {
    const help = `${purpose}; any number gives the same result (default: one for each core)`;
    return this.option('--threads <number>', help, wholeNumberFrom(1, 256));
  }

  withHistory(): this {
    return this.argument('<history>', "an export, or an archive's folder; - reads standard input")
      .withHouse()
      .withThreads('for verifying');
  }

  withKeys(): this {
    const help = 'a key that "keys" printed, or a file or folder of them; every signature must be by one of these';
    return this.option('--key <key>', help, repeatable);
  }

  /**
   * In place of the shell's `>`, which in Windows PowerShell garbles everything outside ASCII. It saves what the
   * command would have printed, once that has finished. If the command throws, the file stays as it was.
   */
  withOut(): this {
    let printed: string[] | undefined;
    return this.option('--out <file>', 'save the result in this file, as UTF-8; - is standard output')
      .hook('preAction', () => {
        const { out, json, csv } = this.opts();
        if (out === undefined || isStandardOutput(out)) return;
        // `--out rules.json` means `--json`, and `--out day.csv` means `--csv`, unless a format was given.
        const format = extname(out).slice(1).toLowerCase();
        if (!json && !csv && ['json', 'csv'].includes(format)) this.setOptionValue(format, true);
        printed = divertStdout();
      })
      .hook('postAction', () => printed && writeWholeFile(this.opts().out, printed));
  }
}
