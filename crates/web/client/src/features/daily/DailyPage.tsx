import { keepPreviousData, useQuery } from '@tanstack/preact-query';
import { useState } from 'preact/hooks';
import { Link } from 'wouter-preact';
import { ErrorReason } from '../../gen/tactica/v1/errors_pb';
import { reasonOf } from '../../lib/api';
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

export default function DailyPage() {
  const t = useMessages(messages);
  const today = useToday();
  // Midnight does not take away the puzzle that is being played.
  const [openedOn] = useState(today);
  const asked = useQueryParameter('date');
  const date = asked || openedOn;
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
        <Link class="button primary" href={today === openedOn ? DAILY : addressOf(today)}>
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
