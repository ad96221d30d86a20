import { useLanguage, useMessages } from '../../../lib/i18n';
import type { Choice } from '../../../play/puzzle/choice';
import { OFFSETS } from '../choice';
import { signed } from '../../../play/puzzle/RatingChange';
import { useOpenings, useThemes } from '../training';
import { messages } from './messages';

function spellRange({ min, max }: Choice): string {
  if (min && max) return `${min}–${max}`;
  return min ? `≥\u00a0${min}` : max ? `≤\u00a0${max}` : '';
}

/** A choice in one line: "Fork or Pin · Sicilian Defense · Harder". */
export function useSummary(choice: Choice): string {
  const t = useMessages(messages);
  const language = useLanguage();
  const themes = useThemes().data;
  const opening = useOpenings(choice.opening).name;
  const list = (keys: string[], type: Intl.ListFormatType): string => {
    const names = keys.map((key) => themes?.find((it) => it.key === key)?.displayName ?? '…');
    return new Intl.ListFormat(language, { type }).format(names);
  };
  const { required, oneOf, excluded, offset, favorsWeak } = choice;
  const subjects = [
    list(required, 'conjunction'),
    list(oneOf, 'disjunction'),
    opening,
    favorsWeak && t.weak,
  ].filter(Boolean);
  const limits = [
    excluded.length > 0 && t.without(list(excluded, 'conjunction')),
    spellRange(choice),
    offset !== 0 && (t.steps[OFFSETS.findIndex((step) => step === offset)] ?? signed(offset)),
  ].filter(Boolean);
  return [...(subjects.length > 0 ? subjects : [t.mixed]), ...limits].join(' · ');
}
