import { ArrangementVerdict } from '@tactica/client';
import { useLanguage, useMessages } from '../../lib/i18n';
import { Prompt } from '../../stage/Prompt';
import type { Game } from './game';
import { messages } from './messages';
import { Piece, roleOf } from './pieces';

/** What to do, or what the arrangement on the board achieves. */
export function News({ game: { puzzle, progress, judgement, isGiven } }: { game: Game }) {
  const t = useMessages(messages);
  const either = new Intl.ListFormat(useLanguage(), { type: 'disjunction' });

  if (progress.end === 'revealed')
    return <Prompt look="solution" title={t.revealed} text={t.revealedText} />;
  if (progress.end) {
    return (
      <Prompt
        look="right"
        title={t.mate}
        text={t.result(progress.tried.length, progress.hinted !== null)}
      />
    );
  }
  const hinted = progress.hinted !== null && progress.arrangement[progress.hinted];
  const miss = (title: string, text: string) =>
    hinted && isGiven ? (
      <Prompt look="hint" title={t.hintTitle(hinted)} text={text} />
    ) : (
      <Prompt look="wrong" title={title} text={text} />
    );
  if (judgement?.verdict === ArrangementVerdict.NO_CHECK) return miss(t.noCheck, t.noCheckText);
  if (judgement?.verdict === ArrangementVerdict.ESCAPE) {
    const { flights, captures } = judgement;
    const prey = captures.map((square) => {
      const piece = puzzle.pieces[progress.arrangement.indexOf(square)];
      return t.prey(roleOf(piece), square);
    });
    const sentences = [
      flights.length > 0 && t.flees(either.format(flights)),
      prey.length > 0 && t.takes(either.format(prey)),
    ];
    return miss(t.escapes, sentences.filter(Boolean).join(' '));
  }
  if (hinted) return <Prompt look="hint" title={t.task} text={t.hintText(hinted)} />;
  return <Prompt piece={<Piece piece="k" />} title={t.task} text={t.taskText} />;
}
