import { type PuzzleSet, SetService } from '@tactica/client';
import { keepPreviousData, useQuery } from '@tanstack/preact-query';
import { useState } from 'preact/hooks';
import { clientOf, queries } from '../../lib/api';
import { present } from '../../lib/present';

export const sets = clientOf(SetService);

export const MOST_PUZZLES = 2000;
export const LONGEST_TITLE = 100;

export function useSets() {
  const queryFn = async () => (await sets.listSets({})).sets;
  return useQuery({ queryKey: ['sets'], queryFn, gcTime: 0 });
}

export function useSet(setId: string) {
  const queryFn = async () => present((await sets.getSet({ setId })).set);
  return useQuery({ queryKey: ['set', setId], queryFn });
}

/** Shows the Set as an answer gave it, and returns it. */
export function keepSet(answer: { set?: PuzzleSet | undefined }): PuzzleSet {
  const set = present(answer.set);
  queries.setQueryData(['set', set.id], set);
  return set;
}

/** Drops what is known of a Set that was deleted or left. */
export function forgetSet(setId: string): void {
  queries.removeQueries({ queryKey: ['set', setId] });
}

/** Reads a list to its end. */
export async function everyPage<Page extends { nextPageToken: string }>(
  read: (page: { pageSize: number; pageToken: string }) => Promise<Page>,
): Promise<Page[]> {
  const pages: Page[] = [];
  let pageToken = '';
  do {
    const page = await read({ pageSize: 100, pageToken });
    pages.push(page);
    pageToken = page.nextPageToken;
  } while (pageToken);
  return pages;
}

/** All the Puzzles of an owned Set. They are read again when their count changes. */
export function usePuzzles({ id: setId, puzzleCount }: PuzzleSet) {
  return useQuery({
    queryKey: ['set', setId, 'puzzles', puzzleCount],
    queryFn: async ({ signal }) => {
      const pages = await everyPage((page) => sets.listSetPuzzles({ setId, ...page }, { signal }));
      return pages.flatMap(({ puzzles }) => puzzles);
    },
    placeholderData: keepPreviousData,
    // After a removal and an addition, the same count has other Puzzles.
    gcTime: 0,
    refetchOnWindowFocus: false,
  });
}

/** Creates Sets. Asked again for a title, as after a lost answer, it gives the same Set. */
export function useCreateSet(): (title: string) => Promise<PuzzleSet> {
  const [requests] = useState(() => new Map<string, string>());
  return async (title) => {
    // `randomUUID` is missing on a club's plain http address.
    const requestId = requests.get(title) ?? crypto.getRandomValues(new Uint32Array(4)).join('-');
    requests.set(title, requestId);
    return keepSet(await sets.createSet({ title, requestId }));
  };
}
