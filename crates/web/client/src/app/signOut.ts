import { AccountService, ErrorReason, reasonOf } from '@tactica/client';
import { navigate } from 'wouter-preact/use-browser-location';
import { clientOf } from '../lib/api';
import { session } from '../lib/session';
import { eraseStored } from '../lib/storage';
import { Store } from '../lib/store';
import { features } from './features';
import { SIGN_IN } from './paths';

export const accounts = clientOf(AccountService);

type Parting = { kind: 'deleted' | 'ended' } | { kind: 'stillOpen'; retry: () => void };

/** What the Player who has just left should know. */
export const parting = new Store<Parting | null>(null);
session.subscribe(() => parting.set(null));

/** Forgets the Player, and with them the address of the page that they were on. */
function forgetSession(): void {
  session.set(null);
  navigate(SIGN_IN, { replace: true });
}

/** Erases what the browser holds of an Account that the server has deleted. */
export function forgetAccount(): void {
  const progress = features.flatMap((feature) => feature.progress ?? []);
  eraseStored((name) => progress.includes(name));
  forgetSession();
  parting.set({ kind: 'deleted' });
}

/** Signs out here at once. If the server cannot be told, it tries again once back online. */
export function signOut(): void {
  const headers = { authorization: `Bearer ${session.value?.token ?? ''}` };
  const retry = (): void => void tell();
  const tell = async (): Promise<void> => {
    try {
      await accounts.signOut({}, { headers });
    } catch (error) {
      if (reasonOf(error) !== ErrorReason.NO_SESSION) {
        parting.set({ kind: 'stillOpen', retry });
        return;
      }
    }
    removeEventListener('online', retry);
    if (parting.value?.kind === 'stillOpen') parting.set({ kind: 'ended' });
  };
  addEventListener('online', retry);
  forgetSession();
  retry();
}
