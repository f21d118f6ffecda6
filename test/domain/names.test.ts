import fc from 'fast-check';
import { caseFold } from 'unicode-case-folding';
import { expect, test } from 'vitest';
import { foldName, tidyName, typedName } from '../../domain/names.ts';

test.each([
  ['  Ann \u00A0\t Lee\n', 'Ann Lee'],
  ['Zoe\u0308', 'Zoë'],
  ['\uFEFFAnn\u200B', 'Ann'],
  ['Ann\u202Eeel', 'Anneel'],
  ["D’Arcy O'Neil-Smith Jr.", "D’Arcy O'Neil-Smith Jr."],
  ['李\u3000小龍', '李 小龍'],
  ['प्रिया', 'प्रिया'],
  ['علی\u200Cرضا', 'علی\u200Cرضا'],
  ['007', '007'],
  ['𠮷'.repeat(40), '𠮷'.repeat(40)],
])('%j is kept as %j', (typed, kept) => {
  expect(typedName.parse(typed)).toBe(kept);
});

test.each([
  'Gal·la',
  'マリア・ロペス',
  'ジャン＝ポール',
  '迪丽热巴·迪力木拉提',
  '瓦歷斯‧諾幹',
  '’t Hart',
  "'s Jacob",
  '‘Iolani',
  'ג׳ורג׳',
  'בן־גוריון',
  'כ״ץ',
  'Ժաննա դ՚Արկ',
  'བསྟན་འཛིན།',
  'አበበ፡ቢቂላ',
  'डॉ॰ राम',
  'lucky_777',
])('%j is accepted as it is', (name) => {
  expect(typedName.parse(name)).toBe(name);
});

test('every character of a format 1 name folds as it did when that name was stored', () => {
  const characters = Array.from({ length: 0x10000 }, (_, code) => String.fromCodePoint(code));
  const marksOf = (text) => text.match(/\p{P}/gu) ?? [];
  const isInFormat1 = (each) => /[\p{L}\p{Nd}\p{Nl}\p{M}.'‘’‛＇．－‐‑-]/u.test(each);
  const withMarks = characters.filter((each) => marksOf(each.normalize('NFKC')).length && isInFormat1(each));
  expect(withMarks).toContain('ŀ');
  expect(withMarks.map((each) => marksOf(foldName(each)))).toEqual(
    withMarks.map((each) => marksOf(each.normalize('NFKC').replace(/[‘’‛ʼ]/g, "'"))),
  );
});

test.each([
  ['', /1 to 40/],
  [' \u200B ', /1 to 40/],
  ['x'.repeat(41), /1 to 40/],
  ['-Ann', /start with/],
  ['_Ann', /start with/],
  ['·Ann', /start with/],
  ['’', /start with/],
  ["''Ann", /start with/],
  ['Ann=1', /not "="/],
  ['\u0301Ann', /start with/],
  ['<b>Ann', /not "<"/],
  ['Ann\nLee', /U\+000A/],
  ['Ann\u001B[2J', /U\+001B/],
  ['Ann\uD800', /U\+D800/],
  ['Ann 🎰', /not "🎰"/],
  ['\u3164', /visible/],
  ['\uFDFA'.repeat(8), /256 bytes/],
])('%j is refused, with the reason', (typed, reason) => {
  expect(typedName.safeParse(typed).error.issues[0].message).toMatch(reason);
});

test.each([
  ['Shared', 'shared'],
  ['Ann', 'Ann\u200B'],
  ['Ann', 'A\u200Dnn\uFE0F'],
  ['Ann Lee', 'Ann \u3164 Lee'],
  ['Straße', 'STRASSE'],
  ['Οδυσσεύς', 'ΟΔΥΣΣΕΎΣ'],
  ['Ann', 'Ａｎｎ'],
  ['Ann', '𝐀𝐧𝐧'],
  ['Gal·la', 'Gaŀla'],
  ['マリア・ロペス', 'ﾏﾘｱ･ﾛﾍﾟｽ'],
  ['卡尔·马克思', '卡尔・马克思'],
  ['ジャン゠ポール', 'ジャン＝ポール'],
  ["ג'ורג'", 'ג׳ורג׳'],
  ["'t Hart", '’t hart'],
  ['Fifi', 'ﬁﬁ'],
  ["O'Neil", 'O’Neil'],
  ["O'Neil", 'OʼNeil'],
])('%j and %j are one name', (first, second) => {
  expect(foldName(typedName.parse(second))).toBe(foldName(typedName.parse(first)));
});

test.each([
  ['Zoe', 'Zoë'],
  ['Ann Lee', 'AnnLee'],
  ['Ilik', 'ılık'],
])('%j and %j are two', (first, second) => {
  expect(foldName(first)).not.toBe(foldName(second));
});

test('tidying and folding a second time change nothing', () => {
  const piece = fc.oneof(
    fc.constantFrom(...' \u200B\u200D\u0301\u0345ßİẞǰŉAe'),
    fc.string({ unit: 'binary', maxLength: 1 }),
  );
  const stable = fc.property(fc.array(piece), (pieces) => {
    const name = tidyName(pieces.join(''));
    expect(tidyName(name)).toBe(name);
    if (typedName.safeParse(name).success) expect(foldName(foldName(name))).toBe(foldName(name));
  });
  fc.assert(stable, { seed: 1, numRuns: 3000 });
});

test("folds case as Unicode's own table does, for every cased character", () => {
  const characters = Array.from({ length: 0x20000 }, (_, code) => String.fromCodePoint(code));
  // Pairs that are newer than the table are left out.
  const isKnown = (character) =>
    caseFold(character.toUpperCase()) === caseFold(character.toLowerCase()) || character === 'ı';
  const cased = characters.filter((character) => /\p{Cased}/u.test(character) && isKnown(character));
  const byTable = (text) =>
    caseFold(caseFold(text.normalize('NFD')).normalize('NFKD'))
      .normalize('NFKC')
      .trim();
  const groups = (fold) => {
    const first = new Map();
    return cased.map(
      (character) => first.get(fold(character)) ?? first.set(fold(character), character).get(fold(character)),
    );
  };
  expect(cased.length).toBeGreaterThan(4000);
  expect(groups(foldName)).toEqual(groups(byTable));
});
