// Clients without manners, on raw sockets to a local house.
import { once } from 'node:events';
import { connect } from 'node:net';

const MEGABYTE = Buffer.alloc(1_000_000, ' ');

/** `heard` gives all that the house said, once the connection has closed. */
export async function dial({ url }) {
  const socket = connect(Number(new URL(url).port), '127.0.0.1').setNoDelay();
  let text = '';
  socket.on('data', (chunk) => (text += chunk)).on('error', () => {});
  const heard = new Promise((resolve) => socket.on('close', () => resolve(text)));
  await once(socket, 'connect');
  return { socket, heard, write: (data) => new Promise((resolve) => socket.write(data, resolve)) };
}

export function requestHead({ token }, path, headers) {
  const lines = [`POST /v1${path} HTTP/1.1`, 'Host: 127.0.0.1', `Authorization: Bearer ${token}`, ...headers];
  return `${lines.join('\r\n')}\r\n\r\n`;
}

export function wholeRequest(house, path, fields, headers = []) {
  const body = JSON.stringify(fields);
  return requestHead(house, path, [`Content-Length: ${body.length}`, 'Connection: close', ...headers]) + body;
}

export async function hangUp(house, text, how) {
  const { socket, write, heard } = await dial(house);
  await write(text);
  socket[how]();
  await heard;
}

/** Sends all 100 MB whatever the house says meanwhile, and gives what it said. */
export async function flood(house, { isChunked }) {
  const { socket, write, heard } = await dial(house);
  await write(requestHead(house, '/players', [isChunked ? 'Transfer-Encoding: chunked' : 'Content-Length: 100000000']));
  const piece = isChunked ? Buffer.from(`${MEGABYTE.length.toString(16)}\r\n${MEGABYTE}\r\n`) : MEGABYTE;
  for (let sent = 0; sent < 100 && !socket.destroyed; sent++) await write(piece);
  socket.end(isChunked ? '0\r\n\r\n' : '');
  return heard;
}
