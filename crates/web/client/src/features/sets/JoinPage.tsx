import { ErrorReason } from '@tactica/client';
import { useMutation } from '@tanstack/preact-query';
import { useLocation, useParams } from 'wouter-preact';
import { type Fields, submitTo } from '../../lib/form';
import { useMessages } from '../../lib/i18n';
import { session } from '../../lib/session';
import { Failure } from '../../ui/Failure';
import { Field } from '../../ui/Field';
import { setAddress } from './feature';
import { messages } from './messages';
import { keepSet, sets } from './sets';

/** A link only fills the code in: the owner sees a member's results, so joining takes a press. */
export default function JoinPage() {
  const t = useMessages(messages);
  const [, navigate] = useLocation();
  const { code = '' } = useParams<{ code?: string }>();
  const joining = useMutation({
    mutationFn: async (field: Fields) => {
      // A whole link may be pasted.
      const joinCode = field('code').split('/').findLast(Boolean);
      const { id } = keepSet(await sets.joinSet({ joinCode, displayName: field('name') }));
      navigate(setAddress(id), { replace: true });
    },
  });
  return (
    <div class="page narrow">
      <h1>{t.joinTitle}</h1>
      <form class="card stack" onSubmit={submitTo(joining)}>
        <Field
          label={t.code}
          rule={t.codeRule}
          name="code"
          defaultValue={code}
          autocomplete="off"
          autocapitalize="characters"
          spellcheck={false}
          required
        />
        <Field
          label={t.name}
          rule={t.nameRule}
          name="name"
          defaultValue={session.value?.username}
          maxLength={64}
          autocomplete="name"
          required
        />
        {joining.isError && (
          <Failure
            error={joining.error}
            reasons={{
              [ErrorReason.SET_NOT_FOUND]: t.badCode,
              [ErrorReason.INVALID_FIELD]: t.badName,
              [ErrorReason.LIMIT_REACHED]: t.joinLimit,
            }}
          />
        )}
        <button class="button primary" aria-busy={joining.isPending}>
          {t.join}
        </button>
      </form>
    </div>
  );
}
