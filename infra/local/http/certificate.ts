/** The files that `--cert` and `--key` name, checked at the start so that a mistake does not first show on a tablet. */
import { createPrivateKey, X509Certificate } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { isIP } from 'node:net';
import { createSecureContext } from 'node:tls';
import { StartError } from '../start-error.ts';

export interface Certificate {
  cert: Buffer;
  key: Buffer;
}

export async function readCertificate(certPath: string, keyPath: string): Promise<Certificate> {
  const cert = await readPem('--cert', certPath, 'certificate', (bytes) => createSecureContext({ cert: bytes }));
  const key = await readPem('--key', keyPath, 'private key without a passphrase', (bytes) =>
    createSecureContext({ key: bytes, passphrase: '' }),
  );
  if (new X509Certificate(cert).checkPrivateKey(createPrivateKey(key))) return { cert, key };
  throw new StartError(`--key ${keyPath} is not the key of the certificate in ${certPath}.`);
}

async function readPem(flag: string, path: string, what: string, parse: (bytes: Buffer) => unknown): Promise<Buffer> {
  const bytes = await readFile(path).catch((cause: Error) => {
    throw new StartError(`${flag} ${path} cannot be read (${cause.message}).`, { cause });
  });
  try {
    parse(bytes);
    return bytes;
  } catch (cause) {
    throw new StartError(`${flag} ${path} holds no usable ${what} in PEM form (${(cause as Error).message}).`, {
      cause,
    });
  }
}

/** Why browsers will object to it even if they trust its issuer, or null. */
export function certificateWarning({ cert }: Certificate, hostname: string): string | null {
  const parsed = new X509Certificate(cert);
  const host = hostname.replace(/^\[(.*)\]$/, '$1');
  if (!(isIP(host) ? parsed.checkIP(host) : parsed.checkHost(host, { subject: 'never' }))) {
    return `Browsers will object to the certificate: it is for ${parsed.subjectAltName ?? 'no name'}, not ${host}.`;
  }
  if (Date.now() >= Date.parse(parsed.validFrom) && Date.now() <= Date.parse(parsed.validTo)) return null;
  return `Browsers will object to the certificate: it is valid only from ${parsed.validFrom} to ${parsed.validTo}.`;
}
