import { CoachService } from '@tactica/client';
import { keepPreviousData, useQuery } from '@tanstack/preact-query';
import { clientOf } from '../../lib/api';
import { useLanguage } from '../../lib/i18n';
import { withQuery } from '../../lib/url';
import { EXERCISES } from './feature';

export const coach = clientOf(CoachService);

export const exerciseAddress = (number: number): string =>
  withQuery(EXERCISES, { n: String(number) });

export function useCoach() {
  return useQuery({ queryKey: ['coach'], queryFn: () => coach.getCoach({}) });
}

export const useHasNoEngine = (): boolean => useCoach().data?.engineAvailable === false;

export function useDrills() {
  const languageCode = useLanguage();
  return useQuery({
    queryKey: ['drills', languageCode],
    queryFn: async () => (await coach.listDrills({ languageCode })).drills,
    staleTime: Infinity,
    placeholderData: keepPreviousData,
  });
}
