/**
 * When the element that has the focus leaves the page or is disabled, a browser drops the focus altogether, and a screen reader
 * loses its place. This moves it to the nearest element around it that is still there.
 */
export function keepFocus(): void {
  let around: HTMLElement[] = [];
  addEventListener('focusin', (event) => {
    around = event.composedPath().filter((part) => part instanceof HTMLElement);
  });
  new MutationObserver(() => {
    const [last, ...ancestors] = around;
    const isGone = last && (!last.isConnected || last.matches(':disabled'));
    if (!isGone || ![document.body, last].some((element) => element === document.activeElement)) return;
    const nearest = ancestors.find((element) => element.getClientRects().length > 0);
    if (!nearest || nearest === document.body) return;
    if (!nearest.hasAttribute('tabindex')) {
      nearest.tabIndex = -1;
      nearest.addEventListener('blur', () => nearest.removeAttribute('tabindex'), { once: true });
    }
    nearest.focus({ preventScroll: true });
  }).observe(document.body, { childList: true, subtree: true, attributeFilter: ['disabled'] });
}
