import type { Interceptor } from '@connectrpc/connect';
import { reasonOf } from './errors.js';
import { ErrorReason } from './gen/tactica/v1/errors_pb.js';

type Token = string | undefined;

/** Gives the token for a call. `refused` is one that has just got NO_SESSION. */
export type TokenSource = (refused?: string) => Token | Promise<Token>;

const OPENING = ['SignUp', 'SignIn', 'StartTrial'];
const ENDING = ['SignOut', 'DeleteAccount'];

/** Sends the source's token, unless the call has its own. */
export const asking =
  (source: TokenSource): Interceptor =>
  (next) =>
  async (request) => {
    if (request.header.has('authorization')) return next(request);
    const send = (token: Token) => {
      if (token) request.header.set('authorization', `Bearer ${token}`);
      return next(request);
    };
    const token = await source();
    try {
      return await send(token);
    } catch (error) {
      if (!token || reasonOf(error) !== ErrorReason.NO_SESSION) throw error;
      const fresh = await source(token);
      if (!fresh || fresh === token) throw error;
      return send(fresh);
    }
  };

/** Follows the calls that open and end a Session, and sends its token. */
export function keeping(first: Token, onToken?: (token: Token) => void): Interceptor {
  let token = first;
  const change = (to: Token): void => {
    token = to;
    onToken?.(to);
  };
  const signing = asking((refused) => {
    if (!refused) return token;
    // A late refusal of an earlier token must not end a newer Session, nor be sent again in it.
    if (refused === token) change(undefined);
    return undefined;
  });
  return (next) => async (request) => {
    const response = await signing(next)(request);
    const { name } = request.method;
    const wasOurs = request.header.get('authorization') === `Bearer ${token}`;
    if (OPENING.includes(name)) change((response.message as { token?: string }).token);
    else if (ENDING.includes(name) && wasOurs) change(undefined);
    return response;
  };
}
