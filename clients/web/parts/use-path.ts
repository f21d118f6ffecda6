import { useLayoutEffect, useState } from 'preact/hooks';

/** `#/office/rules` as `['office', 'rules']`. It is all after the `#`, since CloudFront serves only files that exist. */
export function usePath(): string[] {
  const [hash, setHash] = useState(location.hash);
  useLayoutEffect(() => {
    const follow = () => setHash(location.hash);
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  return hash.split('/').slice(1);
}
