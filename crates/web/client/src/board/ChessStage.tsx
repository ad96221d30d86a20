import type { ComponentChildren } from 'preact';
import { MoveList } from '../stage/MoveList';
import { Stage } from '../stage/Stage';
import { useLanguage } from '../lib/i18n';
import { LineBoard, LineInput, type LineProps, positionOf } from './ChessLine';
import { localSan, moveNumber, sideToMove } from './notation';

interface Props extends LineProps {
  title: string;
  withMoveList: boolean;
  side: ComponentChildren;
  notes: ComponentChildren;
  /** The top of the panel. */
  children: ComponentChildren;
}

/** A Stage on which a line of chess is played. */
export function ChessStage(props: Props) {
  const { director, start, state } = props;
  const language = useLanguage();
  return (
    <Stage
      title={props.title}
      phase={state.phase}
      position={`${props.game} ${positionOf(props).fen}`}
      side={props.side}
      board={<LineBoard {...props} />}
      panel={
        <>
          {props.children}
          {props.withMoveList && (
            <MoveList
              line={state.line.map(({ san }) => ({ label: localSan(san, language) }))}
              firstNumber={moveNumber(start.fen)}
              startsSecond={sideToMove(start.fen) === 'black'}
              shown={state.shown}
              onShow={(count) => director.show(count)}
            />
          )}
          <LineInput {...props} />
        </>
      }
      notes={props.notes}
    />
  );
}
