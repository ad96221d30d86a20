import { ErrorReason, reasonOf, type Tally } from '@tactica/client';
import { keepPreviousData, useQuery } from '@tanstack/preact-query';
import { training } from '../puzzles/training';

export const USUAL_PERIOD = 30;
/** The longest that the server takes. */
export const WHOLE_PERIOD = 3660;
/** In days. */
export const PERIODS = [7, USUAL_PERIOD, 90, 365, WHOLE_PERIOD] as const;

/** Two standard errors: the true strength is within this of the performance 19 times in 20. */
export const marginOf = (tally: Tally): number => 2 * tally.performanceDeviation;

async function fetchIn(timeZone: string, period: number) {
  const insights = await training.getInsights({ days: period, timeZone });
  // Swedish dates are YYYY-MM-DD.
  return { ...insights, period, today: new Date().toLocaleDateString('sv', { timeZone }) };
}

export type Insights = Awaited<ReturnType<typeof fetchIn>>;

/** In the browser's time zone, or in UTC if the server does not know that one. */
export function useInsights(period: number) {
  return useQuery({
    queryKey: ['insights', period],
    queryFn: () =>
      fetchIn(Intl.DateTimeFormat().resolvedOptions().timeZone, period).catch((error: unknown) => {
        if (reasonOf(error) !== ErrorReason.INVALID_FIELD) throw error;
        return fetchIn('UTC', period);
      }),
    placeholderData: keepPreviousData,
    // A copy from before the last Attempt would show, then jump.
    gcTime: 0,
  });
}
