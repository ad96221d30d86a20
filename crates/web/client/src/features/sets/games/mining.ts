import { ConnectError } from '@connectrpc/connect';
import { ErrorReason, type Mining, MiningState, type PuzzleSet, reasonOf } from '@tactica/client';
import { useQuery } from '@tanstack/preact-query';
import { useEffect } from 'preact/hooks';
import { queries } from '../../../lib/api';
import { present } from '../../../lib/present';
import { sets } from '../sets';

const POLL_MS = 1500;

export const isUnderWay = (mining: Mining | null | undefined): boolean =>
  mining?.state === MiningState.WAITING || mining?.state === MiningState.RUNNING;

const keyOf = (setId: string): string[] => ['set', setId, 'mining'];

export function keepMining(setId: string, answer: { mining?: Mining | undefined }): void {
  queries.setQueryData(keyOf(setId), present(answer.mining));
}

/** The Set's latest Mining, if it has one and is the Player's. The Set is read again as Puzzles join it. */
export function useMining({ id: setId, owned }: PuzzleSet): Mining | null | undefined {
  const { data } = useQuery({
    queryKey: keyOf(setId),
    queryFn: async () => {
      try {
        return present((await sets.getMining({ setId })).mining);
      } catch (error) {
        if (reasonOf(error) === ErrorReason.MINING_NOT_FOUND) return null;
        throw error;
      }
    },
    enabled: owned,
    refetchInterval: ({ state }) => isUnderWay(state.data) && POLL_MS,
  });
  const addedCount = data?.addedCount;
  useEffect(() => {
    if (addedCount) void queries.invalidateQueries({ queryKey: ['set', setId], exact: true });
  }, [setId, addedCount]);
  return data;
}

/** The names that a refused StartMining offers for `player`, as the contract words them. */
export function namesOffered(error: unknown): string[] {
  if (reasonOf(error) !== ErrorReason.INVALID_FIELD) return [];
  const list = /the file has (".*")/.exec(ConnectError.from(error).rawMessage)?.[1] ?? '';
  return JSON.parse(`[${list}]`) as string[];
}
