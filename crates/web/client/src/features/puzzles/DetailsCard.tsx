import './puzzles.css';
import type { PuzzleDetails } from '@tactica/client';
import type { ComponentChildren } from 'preact';
import { Link } from 'wouter-preact';
import { useMessages } from '../../lib/i18n';
import { Bookmark } from '../sets/Bookmark';
import type { Solved } from '../sets/pgn';
import { trainingAddress } from './choice';
import { messages } from './messages';
import { ReportButton } from './report/ReportButton';
import { useOpenings, useThemes } from './training';

interface Props {
  id: string;
  /** Unset until the Puzzle is resolved. */
  details: PuzzleDetails | undefined;
  /** All of a Puzzle that may be a Set's own, and so not in the catalogue. */
  whole?: Solved | undefined;
  isUnrated?: boolean;
  /** More terms, after the difficulty. */
  children?: ComponentChildren;
}

/** What is known of a Puzzle once it is resolved, and what can then be done with it. */
export function DetailsCard({ id, details, whole, isUnrated, children }: Props) {
  const t = useMessages(messages);
  const themes = useThemes().data?.filter((theme) => details?.themes.includes(theme.key)) ?? [];
  return (
    <section class="card stack puzzle-details" aria-label={t.puzzle}>
      <div class="page-head">
        <h2>
          {t.puzzle} <span class="muted">{id}</span>
        </h2>
        {isUnrated && <span class="badge warn">{t.unrated}</span>}
      </div>
      {details ? (
        <>
          <div key={id} class="buttons">
            <Bookmark id={id} whole={whole} />
            <ReportButton id={id} isFromSet={whole !== undefined} />
          </div>
          <dl class="stack">
            <div>
              <dt class="caption">{t.difficulty}</dt>
              <dd class="puzzle-difficulty">{details.difficulty}</dd>
            </div>
            {children}
            {themes.length > 0 && (
              <div>
                <dt class="caption">{t.themes}</dt>
                <dd class="puzzle-themes">
                  {themes.map((theme) => (
                    <Link
                      key={theme.key}
                      class="badge info"
                      title={theme.description}
                      href={trainingAddress({ required: [theme.key] })}
                    >
                      {theme.displayName}
                    </Link>
                  ))}
                </dd>
              </div>
            )}
            <Origin details={details} />
          </dl>
        </>
      ) : (
        <p class="caption">{t.hidden}</p>
      )}
    </section>
  );
}

/** Links to the Puzzle's game, and to training its opening. */
function Origin({ details: { openings, gameUrl } }: { details: PuzzleDetails }) {
  const t = useMessages(messages);
  const game = /^https?:\/\//i.test(gameUrl) && URL.canParse(gameUrl) && new URL(gameUrl);
  return (
    <>
      {openings.length > 0 && (
        <div>
          <dt class="caption">{t.trainOpening}</dt>
          {openings.map((key) => (
            <OpeningLink key={key} opening={key} />
          ))}
        </div>
      )}
      {game && (
        <div>
          <dt class="caption">{t.game}</dt>
          <dd>
            <a href={game.href} target="_blank" rel="noopener noreferrer nofollow">
              {t.gameOn(game.hostname)}
            </a>
          </dd>
        </div>
      )}
    </>
  );
}

function OpeningLink({ opening }: { opening: string }) {
  return (
    <dd>
      <Link href={trainingAddress({ opening })}>{useOpenings(opening).name}</Link>
    </dd>
  );
}
