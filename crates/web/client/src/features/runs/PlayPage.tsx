import { RunKind } from '@tactica/client';
import { useLocation } from 'wouter-preact';
import { useMessages } from '../../lib/i18n';
import { STORM, STREAK } from './feature';
import { messages } from './messages';
import { RunPage } from './RunPage';

/** Storm, streak and the Puzzle of the day. */
export default function PlayPage() {
  const [path] = useLocation();
  const kind = path.startsWith(STORM)
    ? RunKind.STORM
    : path.startsWith(STREAK)
      ? RunKind.STREAK
      : RunKind.DAILY;
  return <RunPage title={useMessages(messages).kinds[kind]} kind={kind} />;
}
