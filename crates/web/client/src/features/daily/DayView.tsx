import './daily.css';
import type { GetPlacementPuzzleResponse } from '@tactica/client';
import { useLanguage, useMessages } from '../../lib/i18n';
import { Action } from '../../stage/buttons';
import { Stage } from '../../stage/Stage';
import { Failure } from '../../ui/Failure';
import { icons } from '../../ui/Icon';
import { DayCard, StreakCard, WeekCard } from './cards';
import { spellEnd } from './dates';
import { type Game, useGame } from './game';
import { useHand } from './hand';
import { messages } from './messages';
import { News } from './News';
import { PlacementBoard } from './PlacementBoard';
import { isSolved } from './progress';
import { Share } from './Share';
import { Tray } from './Tray';

/** One day's puzzle being played. */
export function DayView({ puzzle, today }: { puzzle: GetPlacementPuzzleResponse; today: string }) {
  const t = useMessages(messages);
  const language = useLanguage();
  const game = useGame(puzzle);
  const hand = useHand(game);
  const { date } = puzzle;
  return (
    <div class="daily-stage">
      <Stage
        position={`${date} ${game.progress.end}`}
        title={t.title}
        phase={game.progress.end ? 'over' : 'turn'}
        side={
          <>
            <DayCard date={date} today={today} />
            <StreakCard today={today} />
          </>
        }
        board={<PlacementBoard game={game} hand={hand} />}
        panel={
          <>
            <Tray game={game} hand={hand} />
            <News game={game} />
            {game.failure && <Failure error={game.failure.error} onRetry={game.failure.retry} />}
            {!game.progress.end && <Actions game={game} />}
            {!game.progress.end && !puzzle.solutionAvailable && date < today && (
              <p class="caption">{t.solutionLater(spellEnd(date, language))}</p>
            )}
            {isSolved(game.progress) && <Share key={date} date={date} progress={game.progress} />}
            <section class="daily-rules">
              <h2 class="caption">{t.howToPlay}</h2>
              <p>{t.rules}</p>
              <p>{t.pointing}</p>
              <p class="daily-keys">{t.keys}</p>
            </section>
          </>
        }
        notes={<WeekCard date={date} today={today} />}
      />
    </div>
  );
}

function Actions({ game }: { game: Game }) {
  const t = useMessages(messages);
  const { arrangement, hinted } = game.progress;
  const hasPlaced = arrangement.some((square, piece) => square && piece !== hinted);
  return (
    <div class="actions">
      <Action icon={icons.bulb} label={t.hint} disabled={hinted !== null} onClick={game.hint} />
      <Action icon={icons.retry} label={t.clear} disabled={!hasPlaced} onClick={game.clear} />
      {game.puzzle.solutionAvailable && (
        <Action
          icon={icons.eye}
          label={t.reveal}
          question={{ title: t.revealQuestion, text: t.revealWarning, action: t.revealConfirm }}
          onClick={game.reveal}
        />
      )}
    </div>
  );
}
