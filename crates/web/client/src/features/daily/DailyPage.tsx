import { ErrorReason, reasonOf } from '@tactica/client';
import { keepPreviousData, useQuery } from '@tanstack/preact-query';
import { useLayoutEffect, useState } from 'preact/hooks';
import { Link } from 'wouter-preact';
import { navigate } from 'wouter-preact/use-browser-location';
import { useMessages } from '../../lib/i18n';
import { useQueryParameter } from '../../lib/url';
import { Empty } from '../../ui/Empty';
import { Failure } from '../../ui/Failure';
import { Loading } from '../../ui/Loading';
import { StandIn } from '../../ui/StandIn';
import { addressOf, isDate, useToday } from './dates';
import { DayView } from './DayView';
import { calendarIcon, DAILY } from './feature';
import { service } from './game';
import { messages } from './messages';
import { days, isUnderWay } from './progress';

export default function DailyPage() {
  const t = useMessages(messages);
  const today = useToday();
  const asked = useQueryParameter('date');
  const [day, setDay] = useState(today);
  useLayoutEffect(() => {
    if (day === today) return;
    // Midnight does not take away a puzzle that is being played: the address now names it.
    if (!asked && isUnderWay(days.value[day])) navigate(addressOf(day), { replace: true });
    setDay(today);
  }, [asked, day, today]);
  const date = asked || day;
  const { data, error, refetch } = useQuery({
    queryKey: ['daily', date],
    queryFn: () => service.getPlacementPuzzle({ date }),
    enabled: isDate(date),
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: false,
  });

  const nothing = (title: string, text: string) => (
    <StandIn title={t.title}>
      <Empty icon={calendarIcon} title={title} text={text}>
        <Link class="button primary" href={DAILY}>
          {t.toToday}
        </Link>
      </Empty>
    </StandIn>
  );

  if (!isDate(date)) return nothing(t.badDate, t.badDateText);
  if (reasonOf(error) === ErrorReason.DAY_NOT_BEGUN) {
    return nothing(t.notBegun, date <= today ? t.clockAhead : t.notBegunText);
  }
  if (error) {
    return (
      <StandIn title={t.title}>
        <Failure error={error} onRetry={refetch} />
      </StandIn>
    );
  }
  return data ? <DayView puzzle={data} today={today} /> : <Loading />;
}
