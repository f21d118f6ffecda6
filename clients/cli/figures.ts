/** Numbers as the commands print them. */
import { counted } from '../../domain/counted.ts';

export function grouped(count: number | bigint): string {
  return count.toLocaleString('en-US');
}

/** A value that would round to zero gets an exponent, so that nothing possible is shown as impossible. */
export function percent(value: number, decimals = 4): string {
  return `${value === 0 || value >= 10 ** -decimals ? value.toFixed(decimals) : value.toExponential(1)}%`;
}

export function historySize({ commits, streams }: { commits: number; streams: number }): string {
  return `${counted(commits, 'commit')} in ${counted(streams, 'stream')}`;
}
