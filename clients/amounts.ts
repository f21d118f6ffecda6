/** Reads money as people type it. What could mean two things is explained, never guessed or rounded. */

type TypedAmount = { cents: number } | { problem: string };

const EXAMPLE = 'Type an amount such as 5 or 12.50.';
const MAX_CHARACTERS = 40;

/** Zero is an amount; whether it will do is the caller's to say. */
export function readAmount(typed: string): TypedAmount {
  if (typed.length > MAX_CHARACTERS) return { problem: `That is too long for an amount. ${EXAMPLE}` };
  const text = typed.normalize('NFKC').trim();
  if (text === '') return { problem: EXAMPLE };
  if (/^\$?\s*[-\u2212]/.test(text)) return { problem: 'An amount cannot be below zero.' };

  const number = text.startsWith('$') ? text.slice(1).trim() : text.replace(/\s*\$$/, '');
  const parts = split(number);
  // NFKC would read 5² as 52.
  if (!parts || /\p{No}/u.test(typed)) return { problem: `That is not an amount of money. ${EXAMPLE}` };

  const [whole, fraction] = parts;
  if (/^[1-9]\d{0,2}[.,]\d{3}$/.test(number)) {
    return {
      problem: `${number} could be thousands or a decimal. For thousands type ${whole}${fraction}; otherwise give two decimals at most.`,
    };
  }
  if (/[1-9]/.test(fraction.slice(2))) return { problem: 'Money comes in whole cents: give two decimals at most.' };
  const cents = Number(whole + fraction.padEnd(2, '0').slice(0, 2));
  return Number.isSafeInteger(cents) ? { cents } : { problem: 'That amount is too large.' };
}

/** The digits before and after the decimal mark, which may be a full stop or a comma. */
function split(number: string): [whole: string, fraction: string] | null {
  const plain = /^(\d*)(?:[.,](\d*))?$/.exec(number);
  if (plain) return /\d/.test(number) ? [plain[1] ?? '', plain[2] ?? ''] : null;
  const grouped = /^([1-9]\d{0,2}([., '\u2019])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d*))?$/.exec(number);
  return grouped ? [grouped[1]?.replace(/\D/g, '') ?? '', grouped[3] ?? ''] : null;
}
