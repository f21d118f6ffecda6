/** The archive on AWS: its bucket, the function that fills it, and its tables for Athena. */
import { Duration } from 'aws-cdk-lib';
import { PolicyStatement } from 'aws-cdk-lib/aws-iam';
import type { Function as LambdaFunction } from 'aws-cdk-lib/aws-lambda';
import type { IBucket } from 'aws-cdk-lib/aws-s3';
import { Construct } from 'constructs';
import { ARCHIVE_COLLECTION } from '../../functions/archiver/bucket.ts';
import { ENVIRONMENT } from '../../functions/environment.ts';
import { athenaTables } from './athena-tables.ts';
import { bundledFunction, runEvery } from './bundled-function.ts';
import { maxThroughput, privateBucket, type Storage } from './storage.ts';
import { followJournal } from './table-grants.ts';

interface ArchiverProps {
  keepData: boolean;
  requestsPerSecond: number;
}

export class Archiver extends Construct {
  readonly lambda: LambdaFunction;
  readonly bucket: IBucket;
  /** Of the Glue database. */
  readonly databaseName: string;

  constructor(scope: Construct, id: string, storage: Storage, { keepData, requestsPerSecond }: ArchiverProps) {
    super(scope, id);
    const { log, derived } = storage;
    // An archive holds one journal, so a new journal gets a new bucket.
    this.bucket = privateBucket(storage, `Archive${storage.journalSuffix}`, keepData);
    this.databaseName = athenaTables(this, this.bucket);
    this.lambda = bundledFunction(this, 'archiver', {
      // A whole vCPU, to read each commit from the log, hash it and gzip it.
      memorySize: 1769,
      timeout: Duration.minutes(10),
      environment: {
        [ENVIRONMENT.logTable]: log.tableName,
        [ENVIRONMENT.derivedTable]: derived.tableName,
        [ENVIRONMENT.archiveBucket]: this.bucket.bucketName,
        // A commit takes one read unit.
        [ENVIRONMENT.archiveRate]: String(maxThroughput(requestsPerSecond).maxReadRequestUnits / 4),
      },
      statements: [
        ...followJournal(log, derived, ARCHIVE_COLLECTION),
        new PolicyStatement({ actions: ['s3:PutObject', 's3:GetObject'], resources: [this.bucket.arnForObjects('*')] }),
      ],
    });
    runEvery(Duration.minutes(5), this, this.lambda);
  }
}
