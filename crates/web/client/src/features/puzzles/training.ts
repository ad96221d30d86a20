import { TrainingService } from '@tactica/client';
import { keepPreviousData, useQuery } from '@tanstack/preact-query';
import { clientOf } from '../../lib/api';
import { useLanguage } from '../../lib/i18n';
import { type Choice, filterOf } from '../../play/puzzle/choice';

export const training = clientOf(TrainingService);

/** For how long what the catalogue holds is not asked again. */
const staleTime = 5 * 60_000;

/** Every Theme, in the Player's language. */
export function useThemes() {
  const languageCode = useLanguage();
  return useQuery({
    queryKey: ['themes', languageCode],
    queryFn: async () => (await training.listThemes({ languageCode, all: true })).themes,
    staleTime,
    placeholderData: keepPreviousData,
  });
}

function useOpeningList(family: string, enabled: boolean) {
  return useQuery({
    queryKey: ['openings', family],
    queryFn: async () => (await training.listOpenings({ family })).openings,
    staleTime,
    enabled,
  });
}

/** The opening with this key, among its family's variations and all the families. */
export function useOpenings(key: string, enabled = key !== '') {
  const families = useOpeningList('', enabled);
  // A variation's key starts with its family's, which may start with another family's.
  const [family] = (families.data ?? [])
    .filter((each) => `${key}_`.startsWith(`${each.key}_`))
    .sort((a, b) => b.key.length - a.key.length);
  const variations = useOpeningList(family?.key ?? '', family !== undefined);
  const own = (family && variations.data) ?? [];
  const opening = [family, ...own].find((each) => each?.key === key);
  return {
    families,
    family,
    variations: own,
    name: opening?.displayName ?? key.replaceAll('_', ' '),
    isUnknown: !opening && families.isSuccess && (!family || variations.isSuccess),
  };
}

/** How many Puzzles pass, met or not. The last count stands in until the next comes. */
export function usePuzzleCount(choice: Choice, enabled = true) {
  const filter = filterOf(choice);
  return useQuery({
    queryKey: ['count', filter],
    queryFn: async ({ signal }) =>
      (await training.countPuzzles({ filter }, { signal })).puzzleCount,
    placeholderData: keepPreviousData,
    enabled,
  });
}
