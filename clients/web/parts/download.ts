/** Long enough for a browser that first asks where to save. */
const KEEP_FILE_MS = 600_000;

export function download(name: string, type: string, parts: BlobPart[]): void {
  const href = URL.createObjectURL(new Blob(parts, { type }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
}

/** `2026-12-25-183000`, in UTC: it sorts, and every file system takes it. */
export function fileStamp(): string {
  return new Date().toISOString().slice(0, 19).replace('T', '-').replaceAll(':', '');
}
