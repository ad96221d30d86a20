import { Code, ConnectError } from '@connectrpc/connect';
import { ErrorReason, reasonOf, waitOf } from '@tactica/client';
import type { ComponentChildren } from 'preact';
import { type Language, useLanguage, useMessages } from '../lib/i18n';
import { icons } from './Icon';
import { messages } from './messages';
import { Notice } from './Notice';

interface Props {
  error: unknown;
  /** The page's own words for the refusals that it expects. A rate limit's wait is added. */
  reasons?: Partial<Record<ErrorReason, string>>;
  /** Its words for UNAVAILABLE, where it knows what failed: the engine, say. */
  unavailable?: string | undefined;
  onRetry?: (() => unknown) | undefined;
  /** Other ways on. */
  children?: ComponentChildren;
}

/** Rounded up, so that it is long enough. */
function spellWait(seconds: number, language: Language): string {
  const [unit, size] =
    seconds > 7200 ? ['hour', 3600] : seconds >= 60 ? ['minute', 60] : ['second', 1];
  const count = Math.ceil(seconds / size);
  return count.toLocaleString(language, { style: 'unit', unit, unitDisplay: 'long' });
}

function explain({ error, reasons, unavailable }: Props, language: Language): string {
  const t = messages[language];
  const reason = reasonOf(error);
  const known: Props['reasons'] = {
    [ErrorReason.RATE_LIMITED]: t.busy,
    [ErrorReason.NOT_ALLOWED]: t.notAllowed,
    [ErrorReason.WRITE_FAILED]: t.notStored,
    ...reasons,
  };
  if (reason === ErrorReason.RATE_LIMITED) {
    const seconds = waitOf(error);
    return `${known[reason]} ${t.wait(seconds ? spellWait(seconds, language) : undefined)}`;
  }
  if (known[reason]) return known[reason];
  const { code, cause, metadata } = ConnectError.from(error);
  // `fetch` reports a lost connection as a TypeError.
  if (cause instanceof TypeError) return t.offline;
  if (code === Code.DeadlineExceeded) return t.tooSlow;
  if (code !== Code.Unavailable) return t.unexpected;
  // With no error in JSON, it is a proxy that answered.
  return (metadata.get('content-type') === 'application/json' && unavailable) || t.unavailable;
}

/** A failed call in plain words, with a way on. The server's own text is never shown. */
export function Failure(props: Props) {
  const { onRetry, children } = props;
  const t = useMessages(messages);
  const language = useLanguage();
  const retry = onRetry && (
    <button class="button small" type="button" onClick={() => onRetry()}>
      {t.tryAgain}
    </button>
  );
  return (
    <Notice tone="bad" icon={icons.warning} urgent buttons={[retry, children]}>
      {explain(props, language)}
    </Notice>
  );
}
