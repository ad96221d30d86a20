import type { PuzzleSet } from '@tactica/client';
import { useMutation } from '@tanstack/preact-query';
import { useRef, useState } from 'preact/hooks';
import { useMessages } from '../../../lib/i18n';
import { useIsTrial } from '../../../lib/session';
import { announce } from '../../../ui/Announcer';
import { Confirm } from '../../../ui/Confirm';
import { TrialOffer } from '../../account/TrialOffer';
import { Refusal } from '../../runs/Refusal';
import { JOIN } from '../feature';
import { keepSet, sets } from '../sets';
import { messages } from './messages';

/** The Set's join link and code, and the way to make or withdraw them. */
export function Invitation({ set: { id: setId, joinCode } }: { set: PuzzleSet }) {
  const t = useMessages(messages);
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState('');
  const [isAsking, setAsking] = useState(false);
  const sharing = useMutation({
    mutationFn: (shared: boolean) => sets.updateSet({ setId, shared }).then(keepSet),
  });
  const isTrial = useIsTrial();
  if (isTrial) return <TrialOffer isNeeded />;
  const link = `${location.origin}${JOIN}/${joinCode}`;
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(link);
    } catch {
      // A plain http address has only the old way. If that fails too, the link stays selected.
      field.current?.select();
      if (!document.execCommand('copy')) return;
    }
    setCopied(link);
    announce(t.copied);
  };
  return (
    <section class="card sets-invitation" aria-label={t.invite} tabIndex={-1}>
      <div>
        <h2>{t.invite}</h2>
        <p class="caption">{t.inviteText}</p>
      </div>
      {joinCode ? (
        <>
          <p class="sets-code">
            <span class="caption">{t.code(location.host + JOIN)}</span> <strong>{joinCode}</strong>
          </p>
          <div class="buttons">
            <input
              ref={field}
              class="input"
              aria-label={t.link}
              value={link}
              readOnly
              onFocus={(event) => event.currentTarget.select()}
            />
            <button class="button primary" type="button" onClick={() => void copy()}>
              {copied === link ? t.copied : t.copy}
            </button>
            <button class="button" type="button" onClick={() => setAsking(true)}>
              {t.withdraw}
            </button>
          </div>
        </>
      ) : (
        <button class="button primary" type="button" onClick={() => sharing.mutate(true)}>
          {t.share}
        </button>
      )}
      {sharing.isError && <Refusal error={sharing.error} />}
      {isAsking && (
        <Confirm
          title={t.withdrawQuestion}
          text={t.withdrawText}
          action={t.withdraw}
          onConfirm={() => sharing.mutate(false)}
          onClose={() => setAsking(false)}
        />
      )}
    </section>
  );
}
