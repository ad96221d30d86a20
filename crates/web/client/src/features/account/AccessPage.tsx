import './account.css';
import { ErrorReason, type SignInResponse, type SignUpResponse } from '@tactica/client';
import { useMutation } from '@tanstack/preact-query';
import { Link, Redirect, useRoute } from 'wouter-preact';
import { HOME, SIGN_IN, SIGN_UP } from '../../app/paths';
import { accounts } from '../../app/signOut';
import type { Fields } from '../../lib/form';
import { useMessages } from '../../lib/i18n';
import { session } from '../../lib/session';
import { useStore } from '../../lib/store';
import { useQueryParameter, withQuery } from '../../lib/url';
import { CredentialsForm } from './CredentialsForm';
import { messages } from './messages';
import { useRepeatable } from './repeat';
import { TryButton } from './trial';

/** Where to go once signed in: a page of this site, whatever the link said. */
function destination(next: string): string {
  try {
    const url = new URL(next || HOME, location.origin);
    const isOurs = url.origin === location.origin && !url.pathname.startsWith('//');
    return isOurs ? url.pathname + url.search : HOME;
  } catch {
    return HOME;
  }
}

/** Sign-in and sign-up. */
export default function AccessPage() {
  const t = useMessages(messages);
  const [isNew] = useRoute(SIGN_UP);
  const next = useQueryParameter('next');
  const signedIn = useStore(session) !== null;
  const send = useRepeatable(ErrorReason.USERNAME_TAKEN);
  const signUp = (request: { username: string; password: string }) =>
    send<SignUpResponse | SignInResponse>(
      () => accounts.signUp(request),
      async (taken) => {
        try {
          return await accounts.signIn(request);
        } catch {
          throw taken;
        }
      },
    );
  const enter = useMutation({
    mutationFn: async (field: Fields) => {
      const request = { username: field('username').trim(), password: field('password') };
      const { token, account } = await (isNew ? signUp : accounts.signIn)(request);
      session.set({ token, username: account?.username ?? request.username });
    },
  });
  if (signedIn) return <Redirect to={destination(next)} replace />;

  const action = isNew ? t.signUp : t.signIn;
  return (
    <div class="page narrow access">
      <div class="access-head">
        <img src="/icon.svg" alt="" width={56} height={56} />
        <h1>{action}</h1>
        <p class="muted">{t.pitch}</p>
      </div>
      <TryButton />
      <CredentialsForm isNew={isNew} action={action} enter={enter} isSecond />
      <p class="muted access-other">
        {isNew ? t.notNew : t.newHere}{' '}
        <Link href={withQuery(isNew ? SIGN_IN : SIGN_UP, { next })}>
          {isNew ? t.signIn : t.signUp}
        </Link>
      </p>
    </div>
  );
}
