import type { Color } from '@lichess-org/chessground/types';
import { Prompt } from '../stage/Prompt';
import { PieceIcon } from './PieceIcon';

/** A Prompt with the king of the side to move. */
export function TurnPrompt({ color, title, text }: { color: Color; title: string; text: string }) {
  return <Prompt piece={<PieceIcon color={color} role="king" />} title={title} text={text} />;
}
