import { AttemptResult, TrainingService } from '@tactica/client';
import { useCallback, useEffect, useState } from 'preact/hooks';
import { colorOf } from '../board/notation';
import { useDirector } from '../lib/director';
import { useMessages } from '../lib/i18n';
import { useStore } from '../lib/store';
import { Actions } from '../play/puzzle/Actions';
import { type Choice, requestOf } from '../play/puzzle/choice';
import { PuzzleDirector } from '../play/puzzle/director';
import { marksOf } from '../play/puzzle/marks';
import { messages } from '../play/puzzle/messages';
import { NewsPrompt } from '../play/puzzle/NewsPrompt';
import { ifLatest, RatingChange } from '../play/puzzle/RatingChange';
import { Next } from '../stage/buttons';
import type { Tell } from './events';
import { Figure, Playing, Waiting } from './Frame';
import { Problem } from './Problem';
import type { Service } from './service';

/** Rated training. Its element gives it a new key when the choice changes. */
export function TrainingBoard(props: { choice: Choice; service: Service; tell: Tell }) {
  const { tell } = props;
  const t = useMessages(messages);
  const [training] = useState(() => props.service.client(TrainingService));
  const [request] = useState(() => requestOf(props.choice));
  const director = useDirector(() => new PuzzleDirector(training));
  const play = useStore(director.state);
  const setback = useStore(director.setback);
  const next = useCallback(
    () => director.open((signal) => training.nextPuzzle(request, { signal })),
    [director, training, request],
  );
  useEffect(next, [next]);

  useEffect(() => {
    let told = '';
    return director.state.subscribe((now) => {
      if (!now?.outcome || now.puzzle.id === told) return;
      const { result, rating, ratingChange } = now.outcome;
      told = now.puzzle.id;
      const solved = result === AttemptResult.SOLVED;
      tell('tactica-result', {
        mode: 'training',
        puzzleId: told,
        solved,
        rating: rating?.value,
        ratingChange,
      });
    });
  }, [director, tell]);

  const problem = setback && <Problem {...setback} tell={tell} />;
  if (!play) return <Waiting>{problem}</Waiting>;
  const { puzzle, rating } = play;
  const latest = ifLatest(play.outcome, rating);
  return (
    <Playing
      director={director}
      game={String(play.round)}
      orientation={colorOf(puzzle.playerColor)}
      start={{ fen: puzzle.startFen, checkedKing: puzzle.startCheckedKing }}
      state={play}
      {...marksOf(play)}
      status={
        <>
          <Figure caption={t.rating}>{rating?.value}</Figure>
          {latest && <RatingChange outcome={latest} />}
        </>
      }
    >
      <NewsPrompt play={play} />
      {problem}
      <Actions
        key={play.round}
        director={director}
        play={play}
        onward={<Next label={t.next} onClick={next} />}
      />
    </Playing>
  );
}
