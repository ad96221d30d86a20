import { RunResult } from '@tactica/client';
import type { BoardProps } from '../../board/Board';
import { squaresOf } from '../../board/notation';
import type { Play } from './director';

export function marksOf(play: Play): Pick<BoardProps, 'marks' | 'arrow'> {
  const { stray, entry, line, shown, phase, news } = play;
  if (stray) return { marks: { [squaresOf(stray.uci)[1]]: 'bad' } };
  if (entry && entry.result !== RunResult.SOLVED)
    return shown === entry.progress ? { arrow: line[shown]?.uci } : {};
  const last = shown === line.length && line.at(-1);
  const isPraised = entry ?? (phase === 'watching' && (news === 'correct' || news === 'solved'));
  return last && isPraised ? { marks: { [squaresOf(last.uci)[1]]: 'good' } } : {};
}
