import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';

interface FoldoutProps {
  class?: string;
  summary: ComponentChildren;
  /** Once drawn, the contents stay, with whatever was typed into them. */
  staysDrawn?: boolean;
  children(): ComponentChildren;
}

/** A `details` whose contents are too costly to draw while it is closed. */
export function Foldout({ summary, staysDrawn = false, children, ...attributes }: FoldoutProps) {
  const [isDrawn, setDrawn] = useState(false);
  return (
    <details {...attributes} onToggle={(event) => setDrawn(event.currentTarget.open || staysDrawn)}>
      <summary>{summary}</summary>
      {isDrawn && children()}
    </details>
  );
}
