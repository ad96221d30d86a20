import type { DescService } from '@bufbuild/protobuf';
import { type Client, createClient, type Interceptor } from '@connectrpc/connect';
import { createTransport } from '@tactica/client';
import { QueryClient } from '@tanstack/preact-query';
import { session } from './session';
import { Store } from './store';

const SLOW_MS = 700;

/** How many calls have kept the Player waiting, and are still under way. */
export const slowCalls = new Store(0);

const countingSlow: Interceptor = (next) => async (request) => {
  let isSlow = false;
  const timer = setTimeout(() => {
    isSlow = true;
    slowCalls.set(slowCalls.value + 1);
  }, SLOW_MS);
  try {
    return await next(request);
  } finally {
    clearTimeout(timer);
    if (isSlow) slowCalls.set(slowCalls.value - 1);
  }
};

const transport = createTransport({
  baseUrl: location.origin,
  interceptors: [countingSlow],
  // A failure shows at once, and the Player chooses to try again.
  retries: 0,
  token: (refused) => {
    if (!refused) return session.value?.token;
    // A late refusal of an earlier token must not end a newer Session, nor be sent again in it.
    if (session.value?.token === refused) session.set(null);
    return undefined;
  },
});

/** A client of a generated service. It sends the Session's token, and forgets a refused one. */
export function clientOf<T extends DescService>(service: T): Client<T> {
  return createClient(service, transport);
}

/** The query cache. It does not try again either, nor wait to be online. */
export const queries = new QueryClient({
  defaultOptions: {
    queries: { retry: false, networkMode: 'always' },
    mutations: { networkMode: 'always', gcTime: 0 },
  },
});

session.subscribe(() => queries.clear());
