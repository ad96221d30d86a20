/** What went wrong, for the visitor in words and for the page as an event. */

import { ConnectError, ErrorReason, reasonOf } from '@tactica/client';
import { useEffect } from 'preact/hooks';
import { useMessages } from '../lib/i18n';
import { Failure } from '../ui/Failure';
import { icons } from '../ui/Icon';
import { Notice } from '../ui/Notice';
import type { Tell } from './events';
import { Waiting } from './Frame';
import { messages } from './messages';

export function Problem({
  error,
  retry,
  tell,
}: {
  error: unknown;
  retry?: () => void;
  tell: Tell;
}) {
  const t = useMessages(messages);
  useEffect(() => {
    const message = ConnectError.from(error).rawMessage;
    tell('tactica-error', { reason: ErrorReason[reasonOf(error)], message });
  }, [error, tell]);
  return <Failure error={error} reasons={t.reasons} onRetry={retry} />;
}

/** A fault of the page, which only its author can mend. */
export function SetUpProblem({ reason, text, tell }: { reason: string; text: string; tell: Tell }) {
  useEffect(() => tell('tactica-error', { reason, message: text }), [reason, text, tell]);
  return (
    <Waiting>
      <Notice tone="warn" icon={icons.warning} urgent>
        {text}
      </Notice>
    </Waiting>
  );
}
