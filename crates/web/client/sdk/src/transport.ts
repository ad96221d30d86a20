import type { Interceptor, Transport } from '@connectrpc/connect';
import { createConnectTransport } from '@connectrpc/connect-web';
import { retrying } from './retries.js';
import { asking, keeping, type TokenSource } from './token.js';

export interface Options {
  /** The server's address, such as `https://chess.example`. */
  baseUrl: string;
  /** The token to start with, or a function that is asked before each call. */
  token?: string | TokenSource | undefined;
  /** Is told when a call gives a token or ends its Session, unless `token` is a function. */
  onToken?: (token: string | undefined) => void;
  /** How often a call is sent again, where that is safe. 3 by default. */
  retries?: number;
  /** The time for a call, with its retries. 20,000 by default. */
  timeoutMs?: number;
  /** They see each call once, before the token and the retries. */
  interceptors?: Interceptor[];
  fetch?: typeof fetch;
}

/** For Connect's `createClient`, where a bundle should hold only some of the services. */
export function createTransport(options: Options): Transport {
  const { baseUrl, token, onToken, retries = 3, timeoutMs = 20_000, interceptors = [] } = options;
  const signing = typeof token === 'function' ? asking(token) : keeping(token, onToken);
  return createConnectTransport({
    baseUrl,
    // A file goes as it is, and a server that is older passes over a new field.
    useBinaryFormat: true,
    defaultTimeoutMs: timeoutMs,
    interceptors: [...interceptors, signing, retrying(retries)],
    fetch: options.fetch,
  });
}
