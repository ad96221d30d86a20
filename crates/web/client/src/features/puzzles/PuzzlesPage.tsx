import { useCallback, useLayoutEffect, useState } from 'preact/hooks';
import { navigate, useSearch } from 'wouter-preact/use-browser-location';
import { useDirector } from '../../lib/director';
import { useMessages } from '../../lib/i18n';
import { useStore } from '../../lib/store';
import { type Rename, useOpened, useQueryParameter } from '../../lib/url';
import { type Choice, isReadable, readChoice, requestOf } from '../../play/puzzle/choice';
import { Next } from '../../stage/buttons';
import { icons } from '../../ui/Icon';
import { Notice } from '../../ui/Notice';
import { StandIn } from '../../ui/StandIn';
import { TrialOffer } from '../account/TrialOffer';
import { coach } from '../coach/coach';
import { isFiltered, lastChoice, queryOf, trainingAddress } from './choice';
import { messages } from './messages';
import { BadChoice, NoPuzzle } from './NoPuzzle';
import { ChoiceCard } from './picker/ChoiceCard';
import { Picker } from './picker/Picker';
import { PuzzleDirector } from '../../play/puzzle/director';
import { PuzzleView } from './PuzzleView';
import { ReviewEntry } from './ReviewEntry';
import { training } from './training';

function train(choice: Choice): void {
  lastChoice.set(queryOf(choice) || null);
  navigate(trainingAddress(choice));
}

/**
 * The URL leads: with an `id` it reads that Attempt, and without one it asks for the next.
 * If it names nothing, the Player goes on with their last choice.
 */
export default function PuzzlesPage() {
  const t = useMessages(messages);
  const choice = readChoice(useSearch());
  const query = queryOf(choice);
  const id = useQueryParameter('id');
  const director = useDirector(() => new PuzzleDirector(training, coach));
  const play = useStore(director.state);
  const setback = useStore(director.setback);
  const [drawn, setDrawn] = useState<{ resumed: boolean; farFromLevel: boolean } | null>(null);
  const [isPicking, setPicking] = useState(false);
  // Only a choice that is new can be put off by a pending Attempt. "Mixed" is one too.
  const [hasChosen, setHasChosen] = useState(query !== '' && query !== lastChoice.value);
  const pick = (): void => setPicking(true);
  const choose = (chosen: Choice): void => {
    setPicking(false);
    setHasChosen(true);
    train(chosen);
  };

  const open = useCallback(
    (rename: Rename) => {
      if (!id && !query && lastChoice.value) {
        setHasChosen(false);
        navigate(trainingAddress(readChoice(lastChoice.value)), { replace: true });
        return;
      }
      const wanted = readChoice(query);
      if (!isReadable(wanted)) return director.stop();
      director.open(async (signal) => {
        setDrawn(null);
        if (id) return training.getAttempt({ puzzleId: id }, { signal });
        const answer = await training.nextPuzzle(requestOf(wanted), { signal });
        const chosen = answer.puzzle?.id ?? '';
        setDrawn(answer);
        rename(chosen, trainingAddress(wanted, chosen));
        return answer;
      });
    },
    [director, id, query],
  );
  useOpened(id, open);
  const served = play?.puzzle.id;
  useLayoutEffect(() => {
    if (served === id) lastChoice.set(query || null);
  }, [served, id, query]);

  let content;
  if (!isReadable(choice)) {
    content = (
      <StandIn title={t.title}>
        <BadChoice onChange={pick} />
      </StandIn>
    );
  } else if (!play) {
    content = (
      <StandIn title={t.title}>
        {setback && (
          <NoPuzzle setback={setback} isNamed={id !== ''} choice={choice} onChange={pick} />
        )}
      </StandIn>
    );
  } else {
    const isFar = drawn?.farFromLevel ?? false;
    const change = (
      <button class="button small" type="button" aria-haspopup="dialog" onClick={pick}>
        {t.changeChoice}
      </button>
    );
    content = (
      <PuzzleView
        title={t.title}
        director={director}
        play={play}
        side={<ChoiceCard choice={choice} warning={isFar ? t.far : undefined} onClick={pick} />}
        notes={<ReviewEntry play={play} />}
        notice={
          <>
            {drawn?.resumed && hasChosen && !play.outcome && (
              <Notice tone="info" icon={icons.info}>
                {t.pendingFirst}
              </Notice>
            )}
            {isFar && (
              <Notice tone="warn" icon={icons.warning} buttons={change}>
                {isFiltered(choice) ? t.farFiltered : t.farMixed}
              </Notice>
            )}
            {play.outcome && <TrialOffer />}
          </>
        }
        onward={<Next label={t.next} onClick={() => id && train(choice)} />}
      />
    );
  }
  return (
    <>
      {content}
      {isPicking && <Picker chosen={choice} onChoose={choose} onClose={() => setPicking(false)} />}
    </>
  );
}
