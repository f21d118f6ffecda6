import type { ComponentChildren } from 'preact';

export interface CabinetProps {
  title: string;
  tone: 'red' | 'blue' | 'violet' | 'teal' | 'green';
  /** Makes the bulbs flash. */
  isWinning?: boolean;
  children: ComponentChildren;
}

/** The body of a slot machine, with its name in lights. */
export function Cabinet({ title, tone, isWinning, children }: CabinetProps) {
  return (
    <section class={`cabinet ${tone}${isWinning ? ' winning' : ''}`}>
      <h1 class="marquee">{title}</h1>
      {children}
    </section>
  );
}

/** A row of lit figures, each under its name. */
export function Meters({ readings }: { readings: Record<string, string | number | bigint> }) {
  return (
    <dl class="meters">
      {Object.entries(readings).map(([name, reading]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{typeof reading === 'string' ? reading : reading.toLocaleString('en-US')}</dd>
        </div>
      ))}
    </dl>
  );
}

export function ClosedSign({ isOpen }: { isOpen: boolean }) {
  return isOpen ? null : <p class="warning">The house has closed this game for now.</p>;
}
