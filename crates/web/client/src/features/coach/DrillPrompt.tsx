import { type Drill, DrillGoal, DrillStatus, type Step } from '@tactica/client';
import { colorOf, localSan, numbered } from '../../board/notation';
import { TurnPrompt } from '../../board/TurnPrompt';
import { useLanguage, useMessages } from '../../lib/i18n';
import { Prompt } from '../../stage/Prompt';
import type { Drilling } from './drill';
import { messages } from './messages';

/** From so many Moves before the fifty-move rule, a win counts them down. */
const HURRY_MOVES = 20;
const TOLD_SEQUEL = 2;

interface Props {
  drill: Drill;
  state: Drilling;
  /** The Move to name, if the Player asked for it. */
  hint: Step | undefined;
}

export function DrillPrompt({ drill, state: { start, turns, phase }, hint }: Props) {
  const t = useMessages(messages);
  const language = useLanguage();
  const san = (step: Step | undefined): string => localSan(step?.san ?? '', language);
  const color = colorOf(start.turn);
  const isWin = drill.goal === DrillGoal.WIN;
  const last = turns.at(-1);
  const end = last?.board?.end ? t.ends[last.board.end] : undefined;

  if (last?.slip?.tooSlow) return <Prompt look="wrong" title={t.tooSlow} text={t.tooSlowText} />;
  if (last?.slip) {
    const { moveNumber, played, better } = last.slip;
    const text = [
      end && `${end}.`,
      t.slip(moveNumber, san(played)),
      better && t.better(san(better)),
    ];
    return (
      <Prompt
        look="wrong"
        title={isWin ? t.winSlipped : t.drawSlipped}
        text={text.filter(Boolean).join(' ')}
      />
    );
  }
  if (last?.status === DrillStatus.ACHIEVED) {
    const sequel = numbered(last.sequel.slice(0, TOLD_SEQUEL), language);
    let text = isWin && sequel ? t.goesOn(sequel) : t.achievedText;
    if (end) text = `${end}. ${text}`;
    return <Prompt look="right" title={isWin ? t.won : t.held} text={text} />;
  }
  if (hint) return <Prompt look="hint" title={t.hint} text={t.hintText(san(hint))} />;

  let text = isWin ? t.winWith(color) : t.drawWith(color, last?.movesLeft ?? drill.holdMoves);
  if (isWin && last && last.movesLeft <= HURRY_MOVES) text = t.hurry(last.movesLeft);
  return (
    <TurnPrompt color={color} title={phase === 'turn' ? t.yourTurn : t.thinking} text={text} />
  );
}
