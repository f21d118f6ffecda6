/** The two things that the archiver asks of S3. */
export interface Bucket {
  name: string;
  /** False if the name is taken. A put that rejects may still land. */
  add(name: string, bytes: Uint8Array): Promise<boolean>;
  read(name: string): Promise<Uint8Array>;
}

/** The collection of the derived table that says, for each bucket, where its last known file ends. */
export const ARCHIVE_COLLECTION = 'archive';
