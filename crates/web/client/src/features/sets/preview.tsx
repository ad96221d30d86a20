/** A Set's Puzzle as its owner sees it: a picture, or a dialog with its solution. */

import type { SetPuzzle } from '@tactica/client';
import { useState } from 'preact/hooks';
import { MiniBoard } from '../../board/MiniBoard';
import { colorOf, numbered, sideToMove } from '../../board/notation';
import { Pieces } from '../../board/Pieces';
import { useLanguage, useMessages } from '../../lib/i18n';
import { Dialog } from '../../ui/Dialog';
import { useThemes } from '../puzzles/training';
import { Lesson } from '../../play/run/Lesson';
import { messages as runMessages } from '../runs/messages';
import { messages } from './messages';

export interface Numbered {
  puzzle: SetPuzzle;
  /** Its place in the Set, from 1. */
  number: number;
}

/** How many Moves of the solution come before the Player's first. */
export const leadOf = ({ startFen, playerColor }: SetPuzzle): number =>
  sideToMove(startFen) === colorOf(playerColor) ? 0 : 1;

export const fenAt = ({ solution, startFen }: SetPuzzle, shown: number): string =>
  solution[shown - 1]?.fen ?? startFen;

interface PictureProps {
  puzzle: SetPuzzle;
  /** How many Moves are played; by default, those before the Player's first. */
  shown?: number;
  withCoordinates?: boolean;
}

export function Picture({ puzzle, shown = leadOf(puzzle), withCoordinates }: PictureProps) {
  return (
    <MiniBoard
      fen={fenAt(puzzle, shown)}
      orientation={colorOf(puzzle.playerColor)}
      lastMove={puzzle.solution[shown - 1]?.uci}
      withCoordinates={withCoordinates}
    />
  );
}

export function Preview({ puzzle, number, onClose }: Numbered & { onClose: () => void }) {
  const t = useMessages(messages);
  const { toPlay } = useMessages(runMessages);
  const language = useLanguage();
  const lead = leadOf(puzzle);
  const [shown, setShown] = useState(lead);
  const { solution, details, playerColor } = puzzle;
  const themes = useThemes().data?.filter(({ key }) => details?.themes.includes(key)) ?? [];
  const steps = [t.position, ...solution.slice(lead).map((step) => numbered([step], language))];
  return (
    <Dialog title={`${t.puzzle(number)} · ${toPlay(colorOf(playerColor))}`} onClose={onClose}>
      <div class="sets-preview">
        <Picture puzzle={puzzle} shown={shown} withCoordinates />
        <Pieces fen={fenAt(puzzle, shown)} />
      </div>
      <div class="segments sets-steps">
        {steps.map((label, index) => (
          <button
            key={index}
            type="button"
            aria-pressed={lead + index === shown}
            onClick={() => setShown(lead + index)}
          >
            {label}
          </button>
        ))}
      </div>
      <Lesson puzzle={puzzle} withPrompt />
      <p class="caption">
        {[details?.difficulty, ...themes.map((theme) => theme.displayName)].join(' · ')}
      </p>
    </Dialog>
  );
}
