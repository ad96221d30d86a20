import { ErrorReason, reasonOf } from '@tactica/client';
import { Link } from 'wouter-preact';
import type { Setback } from '../../lib/director';
import { useMessages } from '../../lib/i18n';
import { Failure } from '../../ui/Failure';
import { COACH } from './feature';
import { messages } from './messages';

interface Props extends Setback {
  /** Whether the call needed the engine, which is then what was busy or failed. */
  usesEngine?: boolean | undefined;
}

/** A failed call. Sending it again is offered only where that could help. */
export function CoachFailure({ error, retry, usesEngine }: Props) {
  const t = useMessages(messages);
  const lasting = {
    [ErrorReason.NO_ENGINE]: t.noEngine,
    [ErrorReason.EXERCISE_NOT_FOUND]: t.noExercise,
    [ErrorReason.DRILL_NOT_FOUND]: t.noDrill,
  };
  const isLasting = reasonOf(error) in lasting;
  return (
    <Failure
      error={error}
      reasons={usesEngine ? { ...lasting, [ErrorReason.RATE_LIMITED]: t.engineBusy } : lasting}
      unavailable={usesEngine ? t.engineFailed : undefined}
      onRetry={isLasting ? undefined : retry}
    >
      {isLasting && <BackButton />}
    </Failure>
  );
}

export function BackButton() {
  return (
    <Link class="button small" href={COACH}>
      {useMessages(messages).back}
    </Link>
  );
}
