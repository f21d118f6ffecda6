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

/** Each name over its value. */
export function Terms({ kind, terms }: { kind: string; terms: [name: string, value: string | number | bigint][] }) {
  return (
    <dl class={kind}>
      {terms.map(([name, value], index) => (
        <div key={index}>
          <dt>{name}</dt>
          <dd>{typeof value === 'string' ? value : value.toLocaleString('en-US')}</dd>
        </div>
      ))}
    </dl>
  );
}

/** A row of lit figures. */
export function Meters({ readings }: { readings: Record<string, string | number | bigint> }) {
  return <Terms kind="meters" terms={Object.entries(readings)} />;
}

export function ClosedSign({ isOpen }: { isOpen: boolean }) {
  return isOpen ? null : <p class="warning">The house has closed this game for now.</p>;
}
