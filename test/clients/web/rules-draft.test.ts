import { describe, expect, it } from 'vitest';
import { changesBetween, draftOf, readDraft } from '../../../clients/web/office/rules/rules-draft.ts';
import { REVISION_0 } from '../../../domain/rules/document.ts';

const plain = REVISION_0.rules;
const withAll = { ...plain, dailyBonusCents: 500, maxStakeCents: 250, privateNames: true };
const edited = (rules, typed) => readDraft({ ...draftOf(rules), ...typed }, rules);

describe("the rules editor's optional settings", () => {
  it('are read from the form, and listed as changes', () => {
    const { rules } = edited(plain, { dailyBonusCents: '5', maxStakeCents: '$2.50', privateNames: 'true' });
    expect(rules).toStrictEqual(withAll);
    expect(changesBetween(plain, withAll).map(({ before, after }) => `${before} to ${after}`)).toEqual([
      'None to $5.00',
      'None to $2.50',
      'No to Yes',
    ]);
  });

  it.each([
    ['never set', plain, {}],
    ['cleared', withAll, { dailyBonusCents: '', maxStakeCents: ' ', privateNames: 'false' }],
    ['a bonus of nothing', plain, { dailyBonusCents: '0' }],
    ['turned off through the API', { ...plain, dailyBonusCents: 0, maxStakeCents: null, privateNames: false }, {}],
  ])('are absent from the document when %s', (_, before, typed) => {
    expect(edited(before, typed).rules).toStrictEqual(plain);
  });

  it('do not take a highest stake of zero for no limit', () => {
    expect(edited(plain, { maxStakeCents: '0' })).toEqual({
      rules: null,
      problems: { maxStakeCents: 'The amount must be above zero.' },
    });
  });
});
