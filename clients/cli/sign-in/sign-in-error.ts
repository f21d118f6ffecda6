import { Failure } from '../failure.ts';

/** Signing in did not work, or is needed. `message` is a sentence for the user. */
export class SignInError extends Failure {
  override name = 'SignInError';
}
