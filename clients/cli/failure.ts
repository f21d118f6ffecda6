/** How a command ends badly: with a sentence and an exit code. Only a bug gets a stack trace. */
import { CommanderError } from 'commander';
import { ApiError, isOutcomeUnknown, NoAnswerError } from '../../api/client/errors.ts';
import { UnlikeJournal } from '../../domain/archive/next-file.ts';
import { UnreadableExport } from '../../domain/audit/lines.ts';
import { UnreadableNote } from '../../domain/core/signed-note.ts';
import { toStderr } from './terminal.ts';

/** The command was understood, and the answer is no: a refusal, a fault, a server that is down. */
export const EXIT_FAILED = 1;

/** The command line is wrong, or a file that it names cannot be used. */
export const EXIT_BAD_INPUT = 2;

/** A bug of ours. Node's own code for a crash is 1, which a script would take for a fault that `verify` found. */
const EXIT_BUG = 70;

/** Ends the command with its message and `EXIT_FAILED`. */
export class Failure extends Error {}

/** Signing in did not work, or is needed. */
export class SignInError extends Failure {}

/** Ends the command with its message and `EXIT_BAD_INPUT`. */
export class BadInput extends Error {}

const EXPLAINED_FAILURES = [Failure, ApiError, NoAnswerError, UnlikeJournal];

export function reportFailure(error: unknown): void {
  if (error instanceof CommanderError) {
    // Commander has printed its message already. It throws after --help and --version too.
    process.exitCode = error.exitCode === 0 ? 0 : EXIT_BAD_INPUT;
  } else if (error instanceof BadInput || error instanceof UnreadableExport || error instanceof UnreadableNote) {
    toStderr(error.message);
    process.exitCode = EXIT_BAD_INPUT;
  } else if (error instanceof Error && EXPLAINED_FAILURES.some((kind) => error instanceof kind)) {
    toStderr(error.message);
    if (isOutcomeUnknown(error)) toStderr('The house may have carried out the last request all the same.');
    process.exitCode = EXIT_FAILED;
  } else {
    console.error(error);
    process.exit(EXIT_BUG);
  }
}

const FILE_TROUBLES: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'part of that path is a file, not a folder',
  EEXIST: 'it is a file, not a folder',
  EISDIR: 'it is a folder, not a file',
  EACCES: 'permission is denied',
  ENOSPC: 'the disk is full',
};

/** For `catch`: throws what the operating system said, as `Cannot read x: ...`. Any other error passes through. */
export function cannot(verb: 'read' | 'write', path: string) {
  return (error: unknown): never => {
    const { code = '', syscall, message } = error as NodeJS.ErrnoException;
    throw syscall ? new BadInput(`Cannot ${verb} ${path}: ${FILE_TROUBLES[code] ?? message}.`) : error;
  };
}

/** For `catch`: handles the house's refusal with this code. Any other error passes through. */
export function onRefusal<Result>(code: ApiError['code'], handle: (refusal: ApiError) => Result) {
  return (error: unknown): Result => {
    if (error instanceof ApiError && error.code === code) return handle(error);
    throw error;
  };
}
