const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** Far more than finishing up takes, unless the other end has stopped answering. */
const FINISH_WITHIN_MS = 20_000;

/** What a shell reports of a program that Ctrl-C ended. */
export const EXIT_INTERRUPTED = 130;

/**
 * Turns Ctrl-C and its kin into a request to finish up. A repeat changes nothing, because npm passes on
 * a signal that the terminal has already sent to both of us.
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
