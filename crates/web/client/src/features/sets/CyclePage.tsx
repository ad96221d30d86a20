import { RunKind } from '@tactica/client';
import { useParams } from 'wouter-preact';
import { useMessages } from '../../lib/i18n';
import { RunPage } from '../runs/RunPage';
import { messages } from './messages';
import { useSet } from './sets';

/** A Run of a Set. */
export default function CyclePage() {
  const t = useMessages(messages);
  const { id = '' } = useParams<{ id?: string }>();
  return <RunPage title={useSet(id).data?.title ?? t.set} kind={RunKind.SET} setId={id} />;
}
