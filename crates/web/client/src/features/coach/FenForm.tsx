import { FenFault } from '@tactica/client';
import { useMutation } from '@tanstack/preact-query';
import { useId, useState } from 'preact/hooks';
import { useMessages } from '../../lib/i18n';
import { Failure } from '../../ui/Failure';
import { coach } from './coach';
import { fenMessages } from './fenMessages';

interface Props {
  fen: string;
  /** What is wrong with `fen`. */
  fault?: FenFault;
  /** Only a legal position gets this far, so a typing slip costs no game. */
  onSetUp: (fen: string) => void;
}

export function FenForm(props: Props) {
  const t = useMessages(fenMessages);
  const [text, setText] = useState(props.fen);
  const id = useId();
  const check = useMutation({
    mutationFn: (fen: string) => coach.getCoachBoard({ fen, reportFault: true }),
  });
  const submit = (event: Event): void => {
    event.preventDefault();
    check.mutate(text.trim(), {
      onSuccess: ({ board }, fen) => {
        if (board) props.onSetUp(fen);
      },
    });
  };
  const fault = check.data?.fault ?? (text === props.fen ? props.fault : undefined);
  return (
    <form class="card field coach-fen" onSubmit={submit}>
      <label class="caption" for={id}>
        {t.label}
      </label>
      <input
        id={id}
        class="input"
        value={text}
        maxLength={200}
        aria-invalid={Boolean(fault)}
        aria-describedby={`${id}-fault`}
        autocomplete="off"
        autocapitalize="none"
        spellcheck={false}
        onInput={(event) => {
          setText(event.currentTarget.value);
          check.reset();
        }}
      />
      {fault ? (
        <p id={`${id}-fault`} role="alert">
          {t.illegal} {t.faults[fault in FenFault ? fault : FenFault.UNSPECIFIED]}
        </p>
      ) : (
        check.isError && <Failure error={check.error} />
      )}
      <button class="button small">{t.setUp}</button>
    </form>
  );
}
