import { ErrorReason, reasonOf } from '@tactica/client';
import { useCallback } from 'preact/hooks';
import { Link } from 'wouter-preact';
import { navigate } from 'wouter-preact/use-browser-location';
import { type Setback, useDirector } from '../../lib/director';
import { useMessages } from '../../lib/i18n';
import { useStore } from '../../lib/store';
import { type Rename, useOpened, useQueryParameter, withQuery } from '../../lib/url';
import { Empty } from '../../ui/Empty';
import { Failure } from '../../ui/Failure';
import { icons } from '../../ui/Icon';
import { StandIn } from '../../ui/StandIn';
import { messages } from './messages';
import { HUB, PLAY } from './paths';
import { RoundDirector } from './play';
import { RoundView } from './RoundView';
import { trail } from './service';

/** Anything but a short number becomes one that the server refuses. */
const numberIn = (text: string): number => (/^\d{0,9}$/.test(text) ? Number(text) : -1);

/** The URL leads: with a `round` it reads that Round, and without one it asks for the next. */
export default function RoundPage() {
  const t = useMessages(messages);
  const depth = useQueryParameter('depth');
  const id = useQueryParameter('round');
  const director = useDirector(() => new RoundDirector());
  const play = useStore(director.state);
  const setback = useStore(director.setback);

  const open = useCallback(
    (rename: Rename) => {
      director.open(async (signal) => {
        if (id) return trail.getMateRound({ roundId: BigInt(numberIn(id)) }, { signal });
        // A problem that was only looked at does not hold up the trail, or a review.
        const request = { plies: numberIn(depth), replaceUntouched: true };
        const answer = await trail.nextMateRound(request, { signal });
        const round = String(answer.round?.id ?? '');
        rename(round, withQuery(PLAY, { depth, round }));
        return answer;
      });
    },
    [director, id, depth],
  );
  useOpened(id, open);

  if (!play) {
    return (
      <StandIn title={t.title}>
        {setback && <NoRound setback={setback} named={id !== ''} />}
      </StandIn>
    );
  }
  const next = (): void => {
    if (id) navigate(withQuery(PLAY, { depth }));
  };
  return <RoundView director={director} play={play} onNext={next} />;
}

function NoRound({ setback, named }: { setback: Setback; named: boolean }) {
  const t = useMessages(messages);
  const expected = [
    ErrorReason.NO_MATE_PROBLEM,
    ErrorReason.ROUND_NOT_FOUND,
    ErrorReason.INVALID_FIELD,
  ];
  if (!expected.includes(reasonOf(setback.error))) {
    return <Failure error={setback.error} onRetry={setback.retry} />;
  }
  const [title, text] = named ? [t.gone, t.goneText] : [t.none, t.noneAtDepth];
  return (
    <Empty icon={icons.question} title={title} text={text}>
      <Link class="button primary" href={HUB}>
        {t.allDepths}
      </Link>
    </Empty>
  );
}
