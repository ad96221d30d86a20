import { ErrorReason } from '@tactica/client';
import type { UseMutationResult } from '@tanstack/preact-query';
import { type Fields, submitTo } from '../../lib/form';
import { useMessages } from '../../lib/i18n';
import { Failure } from '../../ui/Failure';
import { Credential } from './Credential';
import { messages } from './messages';

interface Props {
  /** Whether the Player chooses the two now. */
  isNew: boolean;
  action: string;
  /** Whether the page has another primary button. */
  isSecond?: boolean;
  enter: UseMutationResult<void, Error, Fields>;
}

/** Asks for a username and a password. */
export function CredentialsForm({ isNew, action, isSecond, enter }: Props) {
  const t = useMessages(messages);
  const passwordLength = [...(enter.variables?.('password') ?? '')].length;
  const invalid = passwordLength < 8 || passwordLength > 256 ? t.badPassword : t.badUsername;
  return (
    <form class="card stack" onSubmit={submitTo(enter)}>
      <Credential
        name="username"
        label={t.username}
        rule={isNew ? t.usernameRule : undefined}
        autocomplete="username"
      />
      <Credential
        name="password"
        label={t.password}
        rule={isNew ? t.passwordRule : undefined}
        autocomplete={isNew ? 'new-password' : 'current-password'}
      />
      {enter.isError && (
        <Failure
          error={enter.error}
          reasons={{
            [ErrorReason.BAD_CREDENTIALS]: t.badCredentials,
            [ErrorReason.USERNAME_TAKEN]: t.taken,
            [ErrorReason.INVALID_FIELD]: isNew ? invalid : t.badCredentials,
            [ErrorReason.NOT_ALLOWED]: t.signUpClosed,
          }}
        />
      )}
      <button class={isSecond ? 'button' : 'button primary'} aria-busy={enter.isPending}>
        {action}
      </button>
    </form>
  );
}
