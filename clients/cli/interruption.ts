/**
 * Turns Ctrl-C and its kin into a request to finish up. A repeat changes nothing, because npm passes on
 * a signal that the terminal has already sent to both of us.
 */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => controller.abort());
  return controller.signal;
}
