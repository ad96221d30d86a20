/** How grades and scores are written. */

import { type Evaluation, Grade, type GradedMove, type Step } from '@tactica/client';
import { present } from '../../lib/present';
import type { Language } from '../../lib/i18n';
import { withGlyph } from './lesson';

export const GLYPHS: Partial<Record<Grade, string>> = {
  [Grade.INACCURACY]: '?!',
  [Grade.MISTAKE]: '?',
  [Grade.BLUNDER]: '??',
};

export const glyphed = ({ step, grade }: GradedMove): Step =>
  withGlyph(present(step), GLYPHS[grade]);

export function toneOf(grade: Grade): 'good' | 'warn' | 'bad' {
  if (grade === Grade.INACCURACY) return 'warn';
  return grade === Grade.MISTAKE || grade === Grade.BLUNDER ? 'bad' : 'good';
}

/** In pawns, or Moves to mate, from White's side: +0.35, #−2. */
export function scoreText(evaluation: Evaluation | undefined, language: Language): string {
  const score = evaluation?.score;
  if (!score?.case) return '';
  const text =
    score.case === 'mateIn'
      ? `#${score.value}`
      : (score.value / 100).toLocaleString(language, {
          minimumFractionDigits: 2,
          signDisplay: 'exceptZero',
        });
  return text.replace('-', '−');
}
