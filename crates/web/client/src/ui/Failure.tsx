import { Code, ConnectError } from '@connectrpc/connect';
import type { ComponentChildren } from 'preact';
import { ErrorReason } from '../gen/tactica/v1/errors_pb';
import { reasonOf } from '../lib/api';
import { useMessages } from '../lib/i18n';
import { icons } from './Icon';
import { messages } from './messages';
import { Notice } from './Notice';

interface Props {
  error: unknown;
  /** The page's own words for the refusals that it expects. */
  reasons?: Partial<Record<ErrorReason, string>>;
  onRetry?: (() => unknown) | undefined;
  /** Other ways on. */
  children?: ComponentChildren;
}

function isUnreachable(error: unknown): boolean {
  const { code, cause } = ConnectError.from(error);
  // `fetch` reports a lost connection as a TypeError.
  return code === Code.Unavailable || code === Code.DeadlineExceeded || cause instanceof TypeError;
}

/** A failed call in plain words, with a way on. The server's own text is never shown. */
export function Failure({ error, reasons, onRetry, children }: Props) {
  const t = useMessages(messages);
  const known: Props['reasons'] = {
    [ErrorReason.RATE_LIMITED]: t.busy,
    [ErrorReason.NOT_ALLOWED]: t.notAllowed,
    ...reasons,
  };
  const retry = onRetry && (
    <button class="button small" type="button" onClick={() => onRetry()}>
      {t.tryAgain}
    </button>
  );
  return (
    <Notice tone="bad" icon={icons.warning} urgent buttons={[retry, children]}>
      {known[reasonOf(error)] ?? (isUnreachable(error) ? t.offline : t.unexpected)}
    </Notice>
  );
}
