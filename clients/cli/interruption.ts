const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** Far more than finishing up takes, unless the other end has stopped answering. */
const FINISH_WITHIN_MS = 20_000;

/** What a shell reports of a program that Ctrl-C ended. */
export const EXIT_INTERRUPTED = 130;

/**
 * Aborts on Ctrl-C or another stop signal, so that the command can finish cleanly. A second signal does not force an
 * exit, because under npm one Ctrl-C arrives twice: from the terminal, and passed on by npm.
 */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const name of STOP_SIGNALS) {
    process.on(name, () => {
      controller.abort();
      setTimeout(() => process.exit(EXIT_INTERRUPTED), FINISH_WITHIN_MS).unref();
    });
  }
  return controller.signal;
}
