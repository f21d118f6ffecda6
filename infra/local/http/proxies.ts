import type { IncomingMessage } from 'node:http';
import { problem } from '../../../api/problems.ts';
import { Rejection } from '../../../functions/api/http.ts';

/** What proxies and tunnels add to a request. One that adds none of these cannot be told from a program on this machine. */
const PROXY_HEADER = /^(forwarded|via|x-forwarded-(for|host|proto)|x-real-ip)$/;

/** For whatever trusts a request because it comes from this machine. Through a proxy, every request does. */
export function refuseProxied({ headers }: IncomingMessage, rule: string): void {
  const header = Object.keys(headers).find((name) => PROXY_HEADER.test(name));
  if (!header) return;
  const why = `This request has the header "${header}", so it came through a proxy or a tunnel and could be anyone's.`;
  throw new Rejection(problem('forbidden', `${why} ${rule}`));
}
