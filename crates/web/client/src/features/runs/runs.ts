import { type Run, RunKind, RunService } from '@tactica/client';
import { keepPreviousData, useQuery } from '@tanstack/preact-query';
import { clientOf } from '../../lib/api';

export const runs = clientOf(RunService);

/** What is played: a kind of Run, and with `RunKind.SET` the Set. */
export interface Series {
  kind: Exclude<RunKind, RunKind.UNSPECIFIED>;
  setId?: string;
}

/** The share of its judged Puzzles that a Run solved; null before the first. */
export function accuracyOf({ solvedCount, failedCount }: Run): number | null {
  return solvedCount + failedCount > 0 ? solvedCount / (solvedCount + failedCount) : null;
}

/** The latest Runs and the best one. They are read again once the Run `endedId` has ended. */
export function useRuns({ kind, setId }: Series, endedId = '') {
  return useQuery({
    queryKey: ['runs', kind, setId, endedId],
    queryFn: () => runs.listRuns({ kind, setId, pageSize: kind === RunKind.SET ? 100 : 10 }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}
