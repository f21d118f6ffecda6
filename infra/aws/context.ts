/** The construct's props, from CDK context: `cdk.json`, overridden by `-c name=value`. */
import { checkProps, PROP_NAMES, type ReelLedgerProps, SetupError } from './props.ts';

type Context = Record<string, unknown>;

/**
 * CDK does not remember `-c`. A deploy that forgets a setting gets its default, and each default is the careful
 * one, except that going back from a restored log would bring the damaged one to life. So that one must be `saved`.
 */
export function propsFrom(context: Context, saved: Context): ReelLedgerProps {
  const given = Object.entries(context).filter(([key]) => isMeantForUs(key));
  const props = Object.fromEntries(given.map(([key, value]) => [key, typed(value)]));
  checkProps(props);
  if (props.restoredLogStreamArn !== saved.restoredLogStreamArn) {
    throw new SetupError(
      'Put restoredLogStreamArn under "context" in cdk.json, not in -c. A later deploy without it would go back to the old log.',
    );
  }
  return props;
}

/** CDK's own keys all hold a colon or a hyphen. Any other is taken for ours, so that a misspelt one is refused. */
function isMeantForUs(key: string): boolean {
  const letters = key.replaceAll('-', '').toLowerCase();
  return /^\w+$/.test(key) || PROP_NAMES.some((name) => name.toLowerCase() === letters);
}

/** `-c` gives every value as text. */
function typed(value: unknown): unknown {
  if (value === 'true' || value === 'false') return value === 'true';
  return typeof value === 'string' && /^\d+$/.test(value) ? Number(value) : value;
}
