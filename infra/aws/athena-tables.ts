/** Athena reads the archive's files where they are. These tables say what is in them, so no crawler has to look. */
import { Names, Stack } from 'aws-cdk-lib';
import { CfnDatabase, CfnTable } from 'aws-cdk-lib/aws-glue';
import type { IBucket } from 'aws-cdk-lib/aws-s3';
import type { Construct } from 'constructs';

/** The fields that have one type in every event. Athena ignores their case. */
const EVENT = {
  string: ['type', 'game', 'buy', 'name', 'kind', 'reason'],
  bigint: ['stakecents', 'wincents', 'coincents', 'amountcents', 'points', 'prize', 'revision'],
};
const eventFields = Object.entries(EVENT).flatMap(([type, names]) => names.map((name) => `${name}:${type}`));

const TABLES = {
  commits: {
    // AWS warns that its other JSON reader, OpenX, may give wrong counts.
    reader: 'org.apache.hive.hcatalog.data.JsonSerDe',
    columns: {
      stream: 'string',
      version: 'bigint',
      at: 'string',
      actor: 'string',
      hash: 'string',
      events: `array<struct<${eventFields.join(',')}>>`,
    },
  },
  // This reader splits a line at a control character, which JSON always escapes. So the one column gets all of it.
  lines: { reader: 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe', columns: { line: 'string' } },
};

/** Athena works the days' folders out from this. No house is older than the range's start. */
const DAYS = {
  'projection.enabled': 'true',
  'projection.day.type': 'date',
  'projection.day.format': 'yyyy-MM-dd',
  'projection.day.range': '2026-01-01,NOW+1DAYS',
};

/** Gives the database's name. */
export function athenaTables(scope: Construct, bucket: IBucket): string {
  const catalogId = Stack.of(scope).account;
  const name = Names.uniqueResourceName(scope, { maxLength: 100, separator: '_' }).toLowerCase();
  const database = new CfnDatabase(scope, 'Database', { catalogId, databaseInput: { name } });
  for (const [table, { reader, columns }] of Object.entries(TABLES)) {
    new CfnTable(scope, table, {
      catalogId,
      databaseName: database.ref,
      tableInput: {
        name: table,
        tableType: 'EXTERNAL_TABLE',
        parameters: DAYS,
        partitionKeys: [{ name: 'day', type: 'string' }],
        storageDescriptor: {
          location: `${bucket.s3UrlForObject()}/`,
          columns: Object.entries(columns).map(([column, type]) => ({ name: column, type })),
          inputFormat: 'org.apache.hadoop.mapred.TextInputFormat',
          outputFormat: 'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat',
          serdeInfo: { serializationLibrary: reader },
        },
      },
    });
  }
  return name;
}
