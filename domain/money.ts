/** The most that one bet or one grant may be. */
export const MAX_AMOUNT_CENTS = 100_000_000;

/** `123456` as `$1,234.56`. Works on the digits, since dividing by 100 loses cents near 2^53. */
export function dollars(cents: number | bigint): string {
  const digits = String(cents < 0 ? -cents : cents).padStart(3, '0');
  const whole = digits.slice(0, -2).replace(/\B(?=(\d{3})+$)/g, ',');
  return `${cents < 0 ? '-' : ''}$${whole}.${digits.slice(-2)}`;
}
