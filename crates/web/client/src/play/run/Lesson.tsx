import './lesson.css';
import type { SetPuzzle } from '@tactica/client';
import { numbered } from '../../board/notation';
import { useLanguage, useMessages } from '../../lib/i18n';
import { messages } from './messages';

interface Props {
  puzzle: Pick<SetPuzzle, 'prompt' | 'explanation' | 'alternatives'>;
  withPrompt?: boolean;
}

/** What a Set's owner says of a Puzzle, and the other Moves that solve it. */
export function Lesson({ puzzle: { prompt, explanation, alternatives }, withPrompt }: Props) {
  const t = useMessages(messages);
  const language = useLanguage();
  const others = alternatives.flatMap(({ step }) => (step ? [numbered([step], language)] : []));
  const asked = withPrompt && prompt;
  if (!asked && !explanation && others.length === 0) return null;
  return (
    <div class="runs-lesson">
      {asked && <p class="muted">{asked}</p>}
      {explanation && <p>{explanation}</p>}
      {others.length > 0 && <p>{t.alternatives(others.join(', '))}</p>}
    </div>
  );
}
