/** Starting a trial, and keeping or ending it. */

import { ErrorReason } from '@tactica/client';
import { useMutation } from '@tanstack/preact-query';
import { useState } from 'preact/hooks';
import { accounts, signOut } from '../../app/signOut';
import type { Fields } from '../../lib/form';
import { useMessages } from '../../lib/i18n';
import { present } from '../../lib/present';
import { session } from '../../lib/session';
import { Confirm } from '../../ui/Confirm';
import { Failure } from '../../ui/Failure';
import { handOverTrialGrades } from '../coach/progress';
import { CredentialsForm } from './CredentialsForm';
import { messages } from './messages';

export function TryButton() {
  const t = useMessages(messages);
  const start = useMutation({
    mutationFn: async () => {
      const { token } = await accounts.startTrial({});
      handOverTrialGrades(null);
      session.set({ token, username: '' });
    },
  });
  return (
    <>
      <button
        class="button primary access-try"
        type="button"
        aria-busy={start.isPending}
        onClick={() => start.isPending || start.mutate()}
      >
        {t.tryIt}
      </button>
      {start.isError && (
        <Failure error={start.error} reasons={{ [ErrorReason.NOT_ALLOWED]: t.trialsClosed }} />
      )}
    </>
  );
}

/** The Account page of a trial. */
export function TrialPage() {
  const t = useMessages(messages);
  const [isEnding, setEnding] = useState(false);
  const claim = useMutation({
    mutationFn: async (field: Fields) => {
      const { token } = present(session.value);
      const request = { username: field('username').trim(), password: field('password') };
      const { username } = present((await accounts.claimTrial(request)).account);
      handOverTrialGrades(username);
      session.set({ token, username });
    },
  });
  const ending = { title: t.endTrial, text: t.endTrialText, action: t.endTrial };
  return (
    <div class="page narrow">
      <div>
        <h1>{t.keep}</h1>
        <p class="muted">{t.keepText}</p>
      </div>
      <CredentialsForm isNew action={t.keep} enter={claim} />
      <section class="card stack">
        <h2>{t.endTrial}</h2>
        <p class="muted">{t.endTrialText}</p>
        <button class="button account-delete" type="button" onClick={() => setEnding(true)}>
          {t.endTrial}
        </button>
      </section>
      {isEnding && <Confirm {...ending} onConfirm={signOut} onClose={() => setEnding(false)} />}
    </div>
  );
}
