import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { usePath } from './use-path.ts';

interface FrameProps {
  /** `label` is the title as the menu shows it, where that differs. */
  links: { path: string; title: string; label?: ComponentChildren }[];
  account?: ComponentChildren;
  children: ComponentChildren;
}

/** The bar along the top, and the screen under it. */
export function Frame({ links, account, children }: FrameProps) {
  const path = usePath();
  const [screen = ''] = path;
  const main = useRef<HTMLElement>(null);

  // No page is loaded, so nothing else would tell a screen reader that the screen has changed.
  useLayoutEffect(() => {
    const title = links.find((link) => link.path === screen)?.title;
    document.title = title ? `${title} · Reel Ledger` : 'Reel Ledger';
    // One of a screen's own tabs keeps the focus.
    if (!document.activeElement?.matches('main nav a')) main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [path.join('/')]);

  return (
    <>
      <header class="top">
        <a class="brand" href="#/">
          <img src="/art/seven.svg" alt="" width={30} height={30} />
          Reel Ledger
        </a>
        <nav aria-label="Screens">
          {links.map(({ path, title, label = title }) => (
            <a key={path} href={`#/${path}`} aria-current={path === screen ? 'page' : undefined}>
              {label}
            </a>
          ))}
        </nav>
        <div class="account">{account}</div>
      </header>
      <main ref={main} tabIndex={-1}>
        {children}
      </main>
    </>
  );
}
