import { Link } from 'wouter-preact';
import { messages } from '../../app/messages';
import { ACCOUNT } from '../../app/paths';
import { useMessages } from '../../lib/i18n';
import { useIsTrial } from '../../lib/session';
import { icons } from '../../ui/Icon';
import { Notice } from '../../ui/Notice';

/** Offers a trial to keep its progress; nothing for any other Account. */
export function TrialOffer({ isNeeded }: { isNeeded?: boolean }) {
  const t = useMessages(messages);
  if (!useIsTrial()) return null;
  const keep = (
    <Link class="button small" href={ACCOUNT}>
      {t.keep}
    </Link>
  );
  return (
    <Notice tone={isNeeded ? 'warn' : 'plain'} icon={icons.user} buttons={keep}>
      {isNeeded ? t.trialOnly : t.offer}
    </Notice>
  );
}
