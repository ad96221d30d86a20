import type { ComponentChildren } from 'preact';
import { Link } from 'wouter-preact';
import { useMessages } from '../../lib/i18n';
import { Empty } from '../../ui/Empty';
import { icons } from '../../ui/Icon';
import { StandIn } from '../../ui/StandIn';
import { useCoach } from './coach';
import { COACH, EXERCISES } from './feature';
import { messages } from './messages';

/** Says that the server has no engine before the Player has thought about a Move. */
export function NeedsEngine({ title, children }: { title: string; children: ComponentChildren }) {
  const t = useMessages(messages);
  const { data, isFetched } = useCoach();
  if (!isFetched) return <StandIn title={title} />;
  // If the question itself failed, a Move will find out.
  if (data?.engineAvailable !== false) return <>{children}</>;
  return (
    <StandIn title={title}>
      <Empty icon={icons.info} title={t.needsEngine} text={t.noEngine}>
        <Link class="button primary" href={EXERCISES}>
          {t.exercises}
        </Link>
        <Link class="button" href={COACH}>
          {t.back}
        </Link>
      </Empty>
    </StandIn>
  );
}
