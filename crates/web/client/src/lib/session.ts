import { eraseStored, storedValue } from './storage';
import { type Store, useStore } from './store';

export interface Session {
  token: string;
  /** Empty for a trial. */
  username: string;
}

/** The Session of this browser, shared by its tabs. */
export const session = storedValue<Session | null>('session', (found) => {
  const { token, username } = (found ?? {}) as Record<string, unknown>;
  return typeof token === 'string' && typeof username === 'string' ? { token, username } : null;
});

export const useIsTrial = (): boolean => useStore(session)?.username === '';

const OF_PLAYER = 'player.';

/** A `storedValue` that ends with the Session, so that the next Player does not inherit it. */
export function playerValue<T>(name: string, parse: (found: unknown) => T): Store<T> {
  return storedValue(OF_PLAYER + name, parse);
}

session.subscribe(() => eraseStored((name) => name.startsWith(OF_PLAYER)));
