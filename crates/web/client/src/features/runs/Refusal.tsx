import { ErrorReason, reasonOf } from '@tactica/client';
import type { ComponentProps } from 'preact';
import { Link } from 'wouter-preact';
import { HOME } from '../../app/paths';
import { useMessages } from '../../lib/i18n';
import { Failure } from '../../ui/Failure';
import { refusals } from './refusals';

/** A `Failure` of a call about a Run or a Set. Trying again is offered only where it may help. */
export function Refusal({ error, reasons, onRetry, children }: ComponentProps<typeof Failure>) {
  const t = useMessages(refusals);
  const known: NonNullable<typeof reasons> = { ...t.reasons, ...reasons };
  const reason = reasonOf(error);
  const isPending = reason === ErrorReason.ATTEMPT_PENDING;
  return (
    <Failure error={error} reasons={known} onRetry={known[reason] ? undefined : onRetry}>
      {isPending && (
        <Link class="button small" href={HOME}>
          {t.toPending}
        </Link>
      )}
      {children}
    </Failure>
  );
}
