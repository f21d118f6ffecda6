/** The variables through which the stack tells a function where its things are. */
export const ENVIRONMENT = {
  logTable: 'LOG_TABLE',
  rosterTable: 'ROSTER_TABLE',
  derivedTable: 'DERIVED_TABLE',
  houseSecret: 'HOUSE_SECRET_ARN',
  /** An `OutsideIssuer` as JSON. Not set where the accounts are Cognito's. */
  outsideIssuer: 'OUTSIDE_ISSUER',
  eventBus: 'EVENT_BUS_ARN',
  eventBusSpins: 'EVENT_BUS_SPINS',
  apiUrl: 'API_URL',
  archiveBucket: 'ARCHIVE_BUCKET',
  archiveRate: 'ARCHIVE_COMMITS_PER_SECOND',
  checkpointBucket: 'CHECKPOINT_BUCKET',
} as const;

/** A JSON list beside the API function's code, if the house has assets. A variable could not hold so many names. */
export const ASSET_NAMES_FILE = 'assets.json';

export function setting(name: keyof typeof ENVIRONMENT): string {
  const value = process.env[ENVIRONMENT[name]];
  if (!value) throw new Error(`The environment variable ${ENVIRONMENT[name]} is not set.`);
  return value;
}
