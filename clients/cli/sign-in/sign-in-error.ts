/** Signing in did not work, or is needed. `message` is a sentence for the user. */
export class SignInError extends Error {
  override name = 'SignInError';
}
