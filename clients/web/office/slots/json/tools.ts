/** A script of its own, which only the editor loads: players need none of these libraries. */
export { openCodeBox } from './code-box.ts';
export { sourceOf } from './source.ts';
