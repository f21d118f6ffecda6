/** All output passes through here: results to stdout, everything else to stderr, with control characters escaped. */
import { styleText } from 'node:util';

/** Control characters move the cursor and start escape sequences; direction marks reorder what follows. */
const TERMINAL_CONTROLS = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

/** As `\uXXXX`, which inside a JSON string means the same character. */
const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

export function escapeControls(text: string): string {
  return text.replace(TERMINAL_CONTROLS, escaped);
}

/** JSON in ASCII alone, which a shell passes on unharmed whatever encoding it takes it for. */
export function asciiJson(value: unknown, indent = 0): string {
  return JSON.stringify(value, null, indent).replace(/[\u007f-\uffff]/g, escaped);
}

let diverted: string[] | undefined;

/** From now on, results are added to the list that this returns, and not printed. */
export function divertStdout(): string[] {
  diverted = [];
  return diverted;
}

type Style = 'bold' | 'green' | 'yellow' | 'red' | ['bgBlack', 'whiteBright'];

function write(stream: NodeJS.WriteStream, lines: string | string[], style?: Style): void {
  clearProgress();
  const paint = (line: string) => (style && stream.isTTY && stream.hasColors() ? styleText(style, line) : line);
  const text = [lines].flat().map((line) => `${paint(escapeControls(line))}\n`);
  stream.write(text.join(''));
}

/** A result. Each string is one line, so a line break in someone's text cannot forge another. */
export function toStdout(lines: string | string[], style?: Style): void {
  if (diverted) for (const line of [lines].flat()) diverted.push(`${escapeControls(line)}\n`);
  else write(process.stdout, lines, style);
}

/** An error or an aside, which a script that reads the results does not want among them. */
export function toStderr(lines: string | string[], style?: Style): void {
  write(process.stderr, lines, style);
}

/** A warning, on stderr. */
export function warn(lines: string | string[]): void {
  toStderr(lines, 'yellow');
}

export function printSection(title: string, lines: string[]): void {
  toStdout(title, 'bold');
  toStdout([...lines, '']);
}

export function jsonToStdout(value: unknown): void {
  toStdout(asciiJson(value, 2).split('\n'));
}

/** Whole lines of a file format. Another program gets them byte for byte, and only on a terminal are controls escaped. */
export async function dataToStdout(text: string): Promise<void> {
  if (diverted) diverted.push(text);
  else if (process.stdout.isTTY) toStdout(text.split(/\r?\n/).slice(0, -1));
  else await new Promise((resolve) => process.stdout.write(text, resolve));
}

const PROGRESS_EVERY_MS = process.stderr.isTTY ? 100 : 1000;
const ERASE_LINE = '\r\x1b[K';
const progress: { shownAtMs?: number; isOnScreen: boolean } = { isOnScreen: false };

/** One line that rewrites itself on a terminal, and a line now and then in a log. Quick work shows none. */
export function showProgress(line: string): void {
  progress.shownAtMs ??= performance.now();
  if (performance.now() - progress.shownAtMs < PROGRESS_EVERY_MS) return;
  progress.shownAtMs = performance.now();
  progress.isOnScreen = process.stderr.isTTY;
  process.stderr.write(process.stderr.isTTY ? ERASE_LINE + escapeControls(line) : `${escapeControls(line)}\n`);
}

function clearProgress(): void {
  if (progress.isOnScreen) process.stderr.write(ERASE_LINE);
  progress.isOnScreen = false;
}

let hasLostStdout = false;

/** False once stdout has failed, as when `head` has read enough and closed the pipe. */
export function isStdoutOpen(): boolean {
  return !hasLostStdout;
}

/** A reader that leaves early, as `head` does, is no reason to stop a server or to change an exit code. */
export function surviveClosedOutput(): void {
  process.stderr.on('error', () => {});
  process.stdout.on('error', () => {});
  process.stdout.once('error', (error: NodeJS.ErrnoException) => {
    hasLostStdout = true;
    if (error.code === 'EPIPE') return;
    toStderr(`The output is incomplete: ${error.message}.`);
    process.exitCode ||= 2;
  });
}
