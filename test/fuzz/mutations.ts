// Input that is nearly right gets further into a parser than noise does.
import fc from 'fast-check';

/** The same cases every time. FUZZ_SEED and FUZZ_SCALE in the environment give others, and more of them. */
export function runs(count) {
  return { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: count * Number(process.env.FUZZ_SCALE ?? 1) };
}

const AWKWARD_PIECES = [
  ...['', ' ', '\0', '\n', '\r', '\t', '\x1b[2J', '\x7f', '"', "'", '\\', '%', '%00', '..', '/', ',', '-', '.', '$'],
  ...['\ud800', '\udfff', '\ufeff', '\u200b', '\u200d', '\u202e', '\u2028', '\u00a0', '\u3164', '\u0301', '\u0345'],
  ...[
    'ß',
    'İ',
    'ı',
    'ς',
    'ﷺ',
    'ǅ',
    'ŉ',
    'ʼ',
    '’',
    'Ⅷ',
    '²',
    '５',
    '٣',
    '𠮷',
    '🎰',
    '\u{10ffff}',
    'ᄀ',
    'ᅡ',
    'a',
    'Z',
    '0',
  ],
  ...['__proto__', 'constructor', 'toString', 'null', 'me', 'prizes', 'rules', 'player-'],
];

const piece = fc.constantFrom(...AWKWARD_PIECES);

export const awkwardText = fc.oneof(
  fc.string({ unit: piece, maxLength: 6 }),
  fc.string({ unit: 'binary', maxLength: 12 }),
  fc.string(),
  fc.tuple(piece, fc.constantFrom(40, 41, 64, 65, 200, 256, 1025, 3000)).map(([text, times]) => text.repeat(times)),
);

const TIMES = [
  '0000-01-01T00:00:00+23:59',
  '9999-12-31T23:59:59.999999-23:59',
  '2027-02-30T00:00:00Z',
  '1970-01-01T00:00:00Z',
];

const awkwardValue = fc.oneof(
  fc.constantFrom(0, -1, 1, 2, 0.5, 7, 1000, 1001, 1e8, 1e8 + 1, 2 ** 31, 2 ** 52, 2 ** 53 - 1, 2 ** 53, 1e308, 5e-324),
  fc.constantFrom(null, true, false, [], {}, [[]], '1', '1e3', ...TIMES),
  awkwardText,
  fc.jsonValue({ maxDepth: 2 }),
);

function pathsIn(value, path = []) {
  const inner = typeof value === 'object' && value !== null ? Object.entries(value) : [];
  return [path, ...inner.flatMap(([key, child]) => pathsIn(child, [...path, key]))];
}

/** Undefined leaves the field out. Built from entries, so that `__proto__` is a field like any other. */
function withValueAt(value, [key, ...rest], replacement) {
  if (key === undefined) return replacement;
  const fields = new Map(Object.entries(Object(value)));
  fields.set(key, withValueAt(fields.get(key), rest, replacement));
  const entries = [...fields].filter(([, child]) => child !== undefined);
  return Array.isArray(value) ? entries.map(([, child]) => child) : Object.fromEntries(entries);
}

/** A JSON value with one part replaced, left out or added. */
export function mutated(value) {
  const path = fc.constantFrom(...pathsIn(value));
  const newField = fc.tuple(path, piece).map(([parent, key]) => [...parent, key]);
  return fc
    .tuple(fc.oneof({ arbitrary: path, weight: 5 }, newField), fc.option(awkwardValue, { nil: undefined, freq: 10 }))
    .map(([place, replacement]) => withValueAt(value, place, replacement) ?? null);
}

/** Bytes with a few stretches cut out or written over. */
export function damaged(bytes) {
  const splice = fc.tuple(fc.nat(), fc.constantFrom(0, 1, 1, 2, 50, 1e6), fc.uint8Array({ maxLength: 3 }));
  return fc.array(fc.noBias(splice), { minLength: 1, maxLength: 3 }).map((splices) =>
    splices.reduce((before, [place, length, inserted]) => {
      const start = place % (before.length + 1);
      return Buffer.concat([before.subarray(0, start), inserted, before.subarray(start + length)]);
    }, bytes),
  );
}
