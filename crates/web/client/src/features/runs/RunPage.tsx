import './runs.css';
import { ErrorReason } from '@tactica/client';
import { useCallback, useLayoutEffect } from 'preact/hooks';
import { Link, useLocation } from 'wouter-preact';
import { HOME } from '../../app/paths';
import { useDirector } from '../../lib/director';
import { useMessages } from '../../lib/i18n';
import { useStore } from '../../lib/store';
import { useQueryParameter, withQuery } from '../../lib/url';
import { isRace } from '../../play/run/facts';
import { StandIn } from '../../ui/StandIn';
import { setAddress } from '../sets/feature';
import { Lobby } from './Lobby';
import { messages } from './messages';
import { NothingPlayed, RunDirector } from '../../play/run/director';
import { Refusal } from './Refusal';
import { runs, type Series } from './runs';
import { RunView } from './RunView';

/**
 * The page of every kind of Run. With an `id` in the URL it reads that Run. Without one it starts
 * or resumes one: at once, or for a race when the Player is ready.
 */
export function RunPage({ title, kind, setId }: Series & { title: string }) {
  const t = useMessages(messages);
  const [path, navigate] = useLocation();
  const id = useQueryParameter('id');
  const failedOnly = useQueryParameter('misses') === '1';
  const shuffle = useQueryParameter('shuffle') === '1';
  const director = useDirector(() => new RunDirector(runs));
  const play = useStore(director.state);
  const setback = useStore(director.setback);

  const start = useCallback(() => {
    director.start({ kind, setId, failedOnly, shuffle }, (started) =>
      navigate(withQuery(path, { id: started }), { replace: !isRace(kind) }),
    );
  }, [director, kind, setId, failedOnly, shuffle, navigate, path]);

  useLayoutEffect(() => {
    if (id && id === director.startedId) return;
    director.close();
    if (!id && !isRace(kind)) start();
    if (id && !director.resume()) director.open((signal) => runs.getRun({ runId: id }, { signal }));
  }, [director, id, kind, start]);

  const exit = setId ? setAddress(setId) : isRace(kind) ? path : HOME;
  const isVoid = setback?.error instanceof NothingPlayed;
  useLayoutEffect(() => {
    if (isVoid) navigate(exit, { replace: true });
  }, [isVoid, navigate, exit]);

  const nothing = !setId ? t.emptyCatalogue : failedOnly ? t.noMisses : t.emptySet;
  const failure = setback && !isVoid && (
    <Refusal
      error={setback.error}
      reasons={{ [ErrorReason.NO_PUZZLE_LEFT]: nothing }}
      onRetry={setback.retry}
    >
      {!play && (id || !isRace(kind)) && (
        <Link class="button small" href={exit}>
          {t.back}
        </Link>
      )}
    </Refusal>
  );
  if (play) {
    const view = { title, director, play, failure };
    return <RunView {...view} series={{ kind, setId }} onAgain={start} />;
  }
  if (id || !isRace(kind)) return <StandIn title={title}>{failure}</StandIn>;
  return <Lobby title={title} kind={kind} failure={failure} onStart={start} />;
}
