import './account.css';
import { ErrorReason } from '@tactica/client';
import { useMutation, useQuery } from '@tanstack/preact-query';
import { useRef, useState } from 'preact/hooks';
import { accounts, forgetAccount } from '../../app/signOut';
import { type Fields, submitTo } from '../../lib/form';
import { useMessages } from '../../lib/i18n';
import { session, useIsTrial } from '../../lib/session';
import { Dialog } from '../../ui/Dialog';
import { Failure } from '../../ui/Failure';
import { icons } from '../../ui/Icon';
import { Notice } from '../../ui/Notice';
import { Credential } from './Credential';
import { messages } from './messages';
import { useRepeatable } from './repeat';
import { TrialPage } from './trial';

export default function AccountPage() {
  const isTrial = useIsTrial();
  const [wasTrial] = useState(isTrial);
  return isTrial ? <TrialPage /> : <Settings isJustKept={wasTrial} />;
}

function Settings({ isJustKept }: { isJustKept: boolean }) {
  const t = useMessages(messages);
  const [deleting, setDeleting] = useState(false);
  // Asking also finds out at once if the Session has ended.
  const { data } = useQuery({ queryKey: ['account'], queryFn: () => accounts.getAccount({}) });
  return (
    <div class="page narrow">
      <div>
        <h1>{t.account}</h1>
        <p class="muted account-name">
          {t.signedInAs} <bdi>{data?.account?.username ?? session.value?.username}</bdi>
        </p>
      </div>
      {isJustKept && (
        <Notice tone="good" icon={icons.check} urgent>
          {t.kept}
        </Notice>
      )}
      <PasswordForm />
      <section class="card stack">
        <h2>{t.deleteAccount}</h2>
        <p class="muted">{t.deleteText}</p>
        <button class="button account-delete" type="button" onClick={() => setDeleting(true)}>
          {t.deleteAccount}
        </button>
      </section>
      {deleting && <DeleteDialog onClose={() => setDeleting(false)} />}
    </div>
  );
}

function PasswordForm() {
  const t = useMessages(messages);
  const form = useRef<HTMLFormElement>(null);
  const change = useMutation({
    mutationFn: (field: Fields) =>
      accounts.changePassword({ oldPassword: field('old'), newPassword: field('new') }),
    onSuccess: () => form.current?.reset(),
  });
  return (
    <form ref={form} class="card stack" onSubmit={submitTo(change)}>
      <h2>{t.changePassword}</h2>
      <Credential name="old" label={t.oldPassword} autocomplete="current-password" />
      <Credential
        name="new"
        label={t.newPassword}
        rule={t.passwordRule}
        autocomplete="new-password"
      />
      {change.isError && (
        <Failure
          error={change.error}
          reasons={{
            [ErrorReason.BAD_CREDENTIALS]: t.wrongPassword,
            [ErrorReason.INVALID_FIELD]: t.badPassword,
          }}
        />
      )}
      {change.isSuccess && (
        <Notice tone="good" icon={icons.check} urgent>
          {t.changed}
        </Notice>
      )}
      <button class="button primary" aria-busy={change.isPending}>
        {t.changePassword}
      </button>
    </form>
  );
}

function DeleteDialog({ onClose }: { onClose: () => void }) {
  const t = useMessages(messages);
  const send = useRepeatable(ErrorReason.NO_SESSION);
  const remove = useMutation({
    mutationFn: (field: Fields) =>
      send<unknown>(
        () => accounts.deleteAccount({ password: field('password') }),
        () => undefined,
      ),
    onSuccess: forgetAccount,
  });
  return (
    <Dialog title={t.deleteQuestion} onClose={onClose}>
      <form class="stack" onSubmit={submitTo(remove)}>
        <p>{t.deleteText}</p>
        <Credential name="password" label={t.password} autocomplete="current-password" autofocus />
        {remove.isError && (
          <Failure
            error={remove.error}
            reasons={{
              [ErrorReason.BAD_CREDENTIALS]: t.wrongPassword,
              [ErrorReason.INVALID_FIELD]: t.wrongPassword,
            }}
          />
        )}
        <div class="buttons end">
          <button class="button" type="button" onClick={onClose}>
            {t.cancel}
          </button>
          <button class="button danger" aria-busy={remove.isPending}>
            {t.deleteConfirm}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
