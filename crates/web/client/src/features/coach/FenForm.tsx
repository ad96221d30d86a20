import { useId, useState } from 'preact/hooks';
import { navigate } from 'wouter-preact/use-browser-location';
import { useMessages } from '../../lib/i18n';
import { withQuery } from '../../lib/url';
import { GRADING } from './feature';
import { messages } from './messages';

export function FenForm({ fen }: { fen: string }) {
  const t = useMessages(messages);
  const [text, setText] = useState(fen);
  const id = useId();
  const submit = (event: Event): void => {
    event.preventDefault();
    navigate(withQuery(GRADING, { fen: text.trim() }));
  };
  return (
    <form class="card field" onSubmit={submit}>
      <label class="caption" for={id}>
        {t.fen}
      </label>
      <input
        id={id}
        class="input"
        value={text}
        maxLength={200}
        autocomplete="off"
        autocapitalize="none"
        spellcheck={false}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <button class="button small">{t.setUp}</button>
    </form>
  );
}
