import { type Timestamp, timestampDate, timestampMs } from '@bufbuild/protobuf/wkt';
import { AttemptResult, Ending, type HistoryEntry } from '@tactica/client';
import { Link } from 'wouter-preact';
import { MiniBoard } from '../../board/MiniBoard';
import { colorOf, localSan } from '../../board/notation';
import { spellDuration } from '../../lib/duration';
import { useLanguage, useMessages } from '../../lib/i18n';
import { Icon, icons } from '../../ui/Icon';
import { signed } from '../../play/puzzle/RatingChange';
import { REPLAY } from './feature';
import { messages } from './messages';
import type { Place } from './place';

export function Row({ entry, place }: { entry: HistoryEntry; place: Place }) {
  const t = useMessages(messages);
  const isSolved = entry.outcome?.result === AttemptResult.SOLVED;
  const tone = isSolved ? 'good' : 'bad';
  const language = useLanguage();
  const { wrongMove, serveTime, resolveTime } = entry;
  const helps: Partial<Record<Ending, string>> = {
    [Ending.HINT]: t.hinted,
    [Ending.SOLUTION]: t.gaveUp,
  };
  const ending = wrongMove ? t.wrongMove(localSan(wrongMove.san, language)) : helps[entry.ending];
  const time = serveTime && resolveTime && timestampMs(resolveTime) - timestampMs(serveTime);
  return (
    <li class="card history-row">
      <MiniBoard
        fen={entry.firstMove?.fen ?? entry.startFen}
        orientation={colorOf(entry.playerColor)}
        lastMove={entry.firstMove?.uci}
      />
      <div class="history-facts">
        <div class="history-result">
          <span class={`badge ${tone}`}>
            <Icon path={isSolved ? icons.check : icons.cross} />
            {isSolved ? t.solved : t.failed}
          </span>
          <strong class={tone}>
            <span class="sr-only">{t.change} </span>
            {signed(entry.outcome?.ratingChange ?? 0)}
          </strong>
        </div>
        <p class="caption">{entry.resolveTime && <Time at={entry.resolveTime} withHour />}</p>
        {ending && <p class="history-ending">{ending}</p>}
        <dl>
          <dt>{t.time}</dt>
          <dd>{spellDuration(time ?? 0, language)}</dd>
          <dt>{t.difficulty}</dt>
          <dd>{entry.details?.difficulty}</dd>
          <dt>{t.lastReplay}</dt>
          <dd>{entry.lastReplayTime ? <Time at={entry.lastReplayTime} /> : t.never}</dd>
        </dl>
        <Link
          href={`${REPLAY}/${entry.puzzleId}`}
          state={place}
          aria-label={t.replayOf(entry.puzzleId)}
        >
          <Icon path={icons.retry} />
          {t.replay}
        </Link>
      </div>
    </li>
  );
}

function Time({ at, withHour }: { at: Timestamp; withHour?: boolean }) {
  const date = timestampDate(at);
  const text = date.toLocaleString(useLanguage(), {
    dateStyle: 'medium',
    timeStyle: withHour ? 'short' : undefined,
  });
  return <time dateTime={date.toISOString()}>{text}</time>;
}
