/** A house's own pictures and sounds. A definition names one as `assets/dragon.png`, which is also its address. */

/** By extension. A house serves no other kind of file from its assets. */
export const ASSET_TYPES: Record<string, string> = {
  png: 'image/png',
  jpg: 'image/jpeg',
  jpeg: 'image/jpeg',
  webp: 'image/webp',
  avif: 'image/avif',
  gif: 'image/gif',
  svg: 'image/svg+xml',
  mp3: 'audio/mpeg',
  m4a: 'audio/mp4',
  ogg: 'audio/ogg',
  wav: 'audio/wav',
};

type AssetKind = 'image' | 'audio';

export const MAX_ASSET_NAME = 200;

/** No part starts with a dot, so no name leads out of the folder or to a hidden file. */
const ASSET_NAME = /^assets(?:\/[^./\\\p{Cc}][^/\\\p{Cc}]*)+\.([a-zA-Z\d]+)$/u;

/** The media type, if this is a name that an asset can have. */
export function assetType(name: string): string | undefined {
  const extension = ASSET_NAME.exec(name)?.[1]?.toLowerCase() ?? '';
  return Object.hasOwn(ASSET_TYPES, extension) ? ASSET_TYPES[extension] : undefined;
}

export const isAsset = (name: string, kind: AssetKind) => assetType(name)?.startsWith(kind) === true;

/** For a message: `a file such as assets/dragon.png (png, jpg, …)`. */
export function assetWords(kind: AssetKind): string {
  const extensions = Object.keys(ASSET_TYPES).filter((extension) => ASSET_TYPES[extension]?.startsWith(kind));
  return `a file such as assets/dragon.${extensions[0]} (${extensions.join(', ')})`;
}

/** With its accents composed, which is how a house spells the name of every file. */
export const assetUrl = (name: string) => `/${name.normalize().split('/').map(encodeURIComponent).join('/')}`;
