import { Mode } from '@tactica/client';
import { useMessages } from '../../lib/i18n';
import { icons } from '../../ui/Icon';
import { Tooltip } from '../../ui/Tooltip';
import { DetailsCard } from './DetailsCard';
import { messages } from './messages';
import type { Play } from '../../play/puzzle/director';
import { ifLatest, RatingChange } from '../../play/puzzle/RatingChange';

export function RatingCard({ play: { rating, outcome } }: { play: Play }) {
  const t = useMessages(messages);
  const latest = ifLatest(outcome, rating);
  return (
    <section class="card rating" aria-label={t.rating}>
      <h2 class="caption">{t.rating}</h2>
      <div>
        <strong>{rating?.value}</strong>
        {rating?.provisional && (
          <Tooltip icon={icons.question} label={t.provisional} text={t.provisionalText} />
        )}
        {latest && <RatingChange outcome={latest} />}
      </div>
    </section>
  );
}

/** The details of a Puzzle in training, with what its Attempt came to. */
export function AttemptCard({ play }: { play: Play }) {
  const { puzzle, mode, rating, outcome, details, news } = play;
  const t = useMessages(messages);
  // Beside the rated result itself, the word would seem to deny the rating change.
  const isUnrated =
    mode === Mode.REPLAY && (!outcome || ['start', 'correct', 'solvedUnrated'].includes(news.kind));
  return (
    <DetailsCard id={puzzle.id} details={details} isUnrated={isUnrated}>
      {outcome && !ifLatest(outcome, rating) && (
        <div>
          <dt class="caption">{t.ratingThen}</dt>
          <dd>
            {outcome.rating?.value} <RatingChange outcome={outcome} />
          </dd>
        </div>
      )}
    </DetailsCard>
  );
}

/** Says plainly that what is on the board is not rated. */
export function UnratedCard({ caption }: { caption: string }) {
  return (
    <p class="card side-button">
      <span class="caption">{caption}</span> <strong>{useMessages(messages).unrated}</strong>
    </p>
  );
}

export function Credit() {
  const t = useMessages(messages);
  return (
    <p class="caption credit">
      {t.credit} <a href="https://database.lichess.org/#puzzles">{t.creditLink}</a> (CC0).
    </p>
  );
}
