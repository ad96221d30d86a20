import type { BoardProps } from '../../board/Board';
import { squaresOf } from '../../board/notation';
import type { Play } from './director';

export function marksOf({ news, stray, line, shown, phase }: Play): Pick<BoardProps, 'marks'> {
  if (stray) return { marks: { [squaresOf(stray.uci)[1]]: 'bad' } };
  if (news.kind === 'why' && news.why.finding === 'fails' && shown === news.from.shown + 1)
    return { marks: { [squaresOf(news.wrong.played.uci)[1]]: 'bad' } };
  const last = line.at(-1);
  if (!last || shown < line.length) return {};
  if (news.kind === 'hint') return { marks: { [news.square]: 'hint' } };
  const isPraised =
    news.kind === 'solved' ||
    news.kind === 'solvedUnrated' ||
    (news.kind === 'correct' && phase === 'watching');
  return isPraised ? { marks: { [squaresOf(last.uci)[1]]: 'good' } } : {};
}
