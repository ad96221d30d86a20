// One day's play. The server judges each arrangement as soon as all four pieces stand.

import {
  ArrangementVerdict,
  type CheckArrangementResponse,
  type GetPlacementPuzzleResponse,
  PlacementService,
} from '@tactica/client';
import { useMutation, useQuery } from '@tanstack/preact-query';
import { useEffect } from 'preact/hooks';
import { clientOf } from '../../lib/api';
import { useStore } from '../../lib/store';
import { today } from './dates';
import { type Arrangement, days, type Progress, progressOn } from './progress';

export const service = clientOf(PlacementService);

export interface Game {
  puzzle: GetPlacementPuzzleResponse;
  progress: Progress;
  /** About the arrangement that is on the board now. */
  judgement: CheckArrangementResponse | undefined;
  /** Whether the hint made that arrangement. */
  isGiven: boolean;
  failure: { error: unknown; retry: () => unknown } | undefined;
  canMove: (piece: number) => boolean;
  /** Puts a piece on a square, or off the board. A piece that stood there takes its old place. */
  move: (piece: number, square: string | null) => void;
  clear: () => void;
  hint: () => void;
  reveal: () => void;
}

function moved(arrangement: Arrangement, piece: number, square: string | null): Arrangement {
  const left = arrangement[piece] ?? null;
  return arrangement.map((at, other) => {
    if (other === piece) return square;
    return at !== null && at === square ? left : at;
  });
}

export function useGame(puzzle: GetPlacementPuzzleResponse): Game {
  const { date, pieces } = puzzle;
  const identity = pieces.join('') + puzzle.squares.join('');
  const progress = progressOn(useStore(days), date, identity);
  const update = (change: (now: Progress) => Partial<Progress>): void => {
    const now = progressOn(days.value, date, identity);
    if (!now.end) days.set({ ...days.value, [date]: { ...now, ...change(now) } });
  };

  const placementsOf = (arrangement: Arrangement) =>
    arrangement.flatMap((square, piece) =>
      square ? [{ piece: pieces[piece] ?? '', square }] : [],
    );
  // Sorted, because swapping two identical pieces is the same arrangement.
  const keyOf = (arrangement: Arrangement): string =>
    placementsOf(arrangement)
      .map(({ piece, square }) => piece + square)
      .sort()
      .join('');
  const placements = placementsOf(progress.arrangement);
  const key = keyOf(progress.arrangement);
  const isGiven = key === progress.given;
  const check = useQuery({
    queryKey: ['daily', date, identity, key],
    queryFn: () => service.checkArrangement({ date, arrangement: placements }),
    enabled: placements.length === pieces.length && !progress.end,
    staleTime: Infinity,
  });
  useEffect(() => {
    const now = today();
    if (progress.end === 'early' && date === now) {
      days.set({ ...days.value, [date]: { ...progress, end: 'solved' } });
    }
    if (!check.data) return;
    const tried = [...new Set([...progress.tried, key])];
    if (check.data.verdict === ArrangementVerdict.MATE) {
      const end = date === now ? 'solved' : date > now ? 'early' : 'late';
      // A mate that the hint made is a try only if there was no other.
      const isFree = isGiven && progress.tried.length > 0;
      update(() => ({ ...progress, tried: isFree ? progress.tried : tried, end }));
    } else if (!isGiven && !progress.tried.includes(key)) {
      update(() => ({ tried }));
    }
  });

  const takeHint = async (): Promise<void> => {
    const { hint } = await service.getPlacementHint({ date });
    if (!hint) return;
    const hinted = pieces.indexOf(hint.piece);
    update((now) => {
      const arrangement = moved(now.arrangement, hinted, hint.square);
      return { hinted, arrangement, given: keyOf(arrangement) };
    });
  };
  const reveal = async (): Promise<void> => {
    const { solution } = await service.getPlacementSolution({ date });
    update(() => ({ arrangement: solution.map(({ square }) => square), end: 'revealed' }));
  };
  // A call stays with its own day if the Player turns to another meanwhile.
  const help = useMutation({
    mutationKey: ['daily', date],
    mutationFn: (call: () => Promise<void>) => call(),
  });

  let failure: Game['failure'];
  if (check.error) failure = { error: check.error, retry: check.refetch };
  else if (help.error) failure = { error: help.error, retry: () => help.mutate(help.variables) };

  const canMove = (piece: number): boolean => !progress.end && piece !== progress.hinted;
  return {
    puzzle,
    progress,
    judgement: progress.end ? undefined : check.data,
    isGiven,
    failure,
    canMove,
    move: (piece, square) =>
      update(({ arrangement }) => ({ arrangement: moved(arrangement, piece, square) })),
    clear: () =>
      update(({ arrangement, hinted }) => ({
        arrangement: arrangement.map((square, piece) => (piece === hinted ? square : null)),
      })),
    hint: () => help.mutate(takeHint),
    reveal: () => help.mutate(reveal),
  };
}
