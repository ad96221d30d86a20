import './mates.css';
import { ErrorReason, reasonOf } from '@tactica/client';
import { useLayoutEffect } from 'preact/hooks';
import { language, useMessages } from '../../lib/i18n';
import { useStore } from '../../lib/store';
import { Action, Help, Next } from '../../stage/buttons';
import { offered } from '../../stage/line';
import { MoveInput } from '../../stage/MoveInput';
import { MoveList } from '../../stage/MoveList';
import { Stage } from '../../stage/Stage';
import { announce } from '../../ui/Announcer';
import { Failure } from '../../ui/Failure';
import { icons } from '../../ui/Icon';
import { Board, type BoardProps } from './Board';
import { DueNotice, PieceSetCard, RoundCard, SourceCard } from './cards';
import { pieceSet } from './Disc';
import { messages } from './messages';
import { NewsPrompt } from './NewsPrompt';
import type { Play, RoundDirector } from './play';
import { pointsOf, typedIccs } from './position';
import { inWords } from './words';

interface Props {
  director: RoundDirector;
  play: Play;
  onNext: () => void;
}

/** A Round being played. */
export function RoundView({ director, play, onNext }: Props) {
  const t = useMessages(messages);
  const setback = useStore(director.setback);
  const { round, line, shown, stray, phase, outcome } = play;
  const step = stray ?? line[shown - 1];
  const fen = step?.fen ?? round.startFen;
  const fenBefore = line[shown - (stray ? 1 : 2)]?.fen ?? round.startFen;

  useLayoutEffect(() => {
    if (step) announce(inWords(messages[language.value], fenBefore, step));
  }, [step, fenBefore]);

  const isChinese = useStore(pieceSet) === 'chinese';
  const written = line.map((made, index) => ({
    label: isChinese ? <span lang="zh-Hans">{made.chinese}</span> : made.wxf,
    title: inWords(t, line[index - 1]?.fen ?? round.startFen, made),
  }));
  const { typed, onBoard } = offered(play);
  const sending = phase === 'sending' ? play.sent : undefined;
  const move = (iccs: string): void => director.move(iccs);
  const isGone = reasonOf(setback?.error) === ErrorReason.ROUND_NOT_FOUND;
  return (
    <div class="mates-stage">
      <Stage
        title={t.title}
        phase={phase}
        position={`${round.id} ${fen}`}
        side={<RoundCard round={round} />}
        board={
          <Board
            fen={fen}
            lastMove={step?.iccs}
            checkedGeneral={step?.checkedGeneral}
            legalMoves={onBoard}
            sending={sending}
            onMove={move}
            {...(sending ? {} : marksOf(play))}
          />
        }
        panel={
          <>
            <NewsPrompt play={play} />
            {setback && (
              <Failure
                error={setback.error}
                reasons={{ [ErrorReason.ROUND_NOT_FOUND]: t.gone }}
                onRetry={isGone ? onNext : setback.retry}
              />
            )}
            <Actions key={round.id} director={director} play={play} onNext={onNext} />
            <DueNotice outcome={outcome} />
            <MoveList line={written} shown={shown} onShow={(count) => director.show(count)} />
            <MoveInput words={t} read={typedIccs} legalMoves={typed} onMove={move} />
          </>
        }
        notes={
          <>
            <PieceSetCard />
            <SourceCard outcome={outcome} />
          </>
        }
      />
    </div>
  );
}

function marksOf({ news, stray, line, shown }: Play): Pick<BoardProps, 'mark' | 'arrow'> {
  if (stray) {
    return {
      mark: { point: pointsOf(stray.iccs)[1], tone: news.kind === 'wrong' ? 'bad' : 'warn' },
    };
  }
  if (shown < line.length) return {};
  if (news.kind === 'wrong') return { arrow: news.right.iccs };
  if (news.kind === 'hint') return { mark: { point: news.point, tone: 'info' } };
  const ownMove = line.length % 2 === 1 && news.kind !== 'solution' ? line.at(-1) : undefined;
  return ownMove ? { mark: { point: pointsOf(ownMove.iccs)[1], tone: 'good' } } : {};
}

/** The buttons. While the Round is open, each kind of help says first what it costs. */
function Actions({ director, play: { outcome, line, legalMoves }, onNext }: Props) {
  const t = useMessages(messages);
  const costs = {
    hint: { title: t.hintQuestion, text: t.missWarning, action: t.hintConfirm },
    solution: t.missWarning,
  };
  return (
    <div class="actions">
      <Help
        director={director}
        costs={outcome ? undefined : costs}
        disabled={legalMoves.length === 0}
      />
      {outcome && (
        <>
          <Action
            icon={icons.retry}
            label={t.restart}
            disabled={line.length === 0}
            onClick={() => director.restart()}
          />
          <Next label={t.next} onClick={onNext} />
        </>
      )}
    </div>
  );
}
